// A ring that bends the picture. `values` are its centre (0 to 1), its radius (in heights) and its strength.
vec4 effect(vec4 color, vec2 uv) {
    vec2 aspect = vec2(image_size.x / image_size.y, 1.0);
    vec2 away = (uv - values.xy) * aspect;
    float across = (length(away) - values.z) * 14.0;
    float bend = across * exp(-across * across) * values.w;
    return image(uv - away / max(length(away), 0.001) / aspect * bend);
}
