// The link stays after a crash, which is when a recording matters most.

/** @type {number[]} */
const recording = [];
const replayLink = Object.assign(document.createElement("a"), {
    textContent: "Save replay",
    download: "run.replay",
    href: "#",
    onclick() {
        URL.revokeObjectURL(replayLink.href);
        replayLink.href = URL.createObjectURL(new Blob([new Uint8Array(recording)]));
    },
});
replayLink.style.cssText = "position:fixed;top:env(safe-area-inset-top);right:env(safe-area-inset-right);z-index:1;" +
    "margin:8px;padding:12px;border-radius:8px;background:#000a;color:#fff;font:14px sans-serif;text-decoration:none";
document.body.append(replayLink);

imports.record = {
    /** @param {number} from @param {number} size */
    add: (from, size) => bytesAt(from, size).forEach((byte) => recording.push(byte)),
};
