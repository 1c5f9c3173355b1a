// Tilt. This joins the page only when the game reads it, because an iPhone asks the player for leave.

listen(window, "deviceorientation", (/** @type {DeviceOrientationEvent} */ { beta, gamma }) => {
    if (wasm && beta != null && gamma != null) {
        const radians = Math.PI / 180;
        // Gravity on the upright phone's screen, then turned with the picture.
        const x = Math.cos(beta * radians) * Math.sin(gamma * radians);
        const y = Math.sin(beta * radians);
        // On an iPad, screen.orientation counts from another side than the sensors do.
        const turn = (window.orientation ?? screen.orientation.angle) * radians;
        wasm.tilt(x * Math.cos(turn) + y * Math.sin(turn), y * Math.cos(turn) - x * Math.sin(turn));
    }
});

listen(window, "touchend", () => {
    /** @type {any} */ (window.DeviceOrientationEvent)?.requestPermission?.().catch(() => {});
});
