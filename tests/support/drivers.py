"""Settings that make Mesa offer what other graphics drivers do."""
DRIVERS = {
    "es": {},
    "es-without-fetch": {"MESA_EXTENSION_OVERRIDE": "-GL_EXT_shader_framebuffer_fetch"},
    # libGL itself leaks as it is unloaded.
    "desktop-3.3": {"LSAN_OPTIONS": "detect_leaks=0", "MESA_GLES_VERSION_OVERRIDE": "2.0", "MESA_GL_VERSION_OVERRIDE": "3.3"},
}
