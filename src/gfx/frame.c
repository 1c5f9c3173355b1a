// Submits a recorded frame to GL.
#include "gfx/frame.h"

#include "gfx/image.h"
#include "gfx/program.h"
#include "gfx/scope.h"
#include "gfx/textures.h"
#include "sim/settings.h"
#include "sim/world.h"

#include <string.h>

static GLuint vertex_array, record_buffer; // 0 until there is a context to make them in.

void mni_frame_begin(const mni_screen *screen) {
    mni_images_use_variants(mni_settings.color_blind);
    mni_atlas_begin_frame();
    mni_stream_begin(screen);
    mni_scopes_begin(screen);
    mni_stream_clear(MN_BLACK);
}

void mni_frame_barrier(void) {
    mni_scopes_unwind();
}

void mni_frame_end(void) {
    mni_scopes_unwind();
    mni_stream_end();
}

static bool open_context(void) {
    if (vertex_array) {
        return true;
    }
    if (!mni_gl_load()) {
        return false;
    }
    MNI_GL(GenVertexArrays)(1, &vertex_array);
    MNI_GL(BindVertexArray)(vertex_array);
    MNI_GL(GenBuffers)(1, &record_buffer);
    MNI_GL(BindBuffer)(GL_ARRAY_BUFFER, record_buffer);
    for (GLuint attribute = 0; attribute < 4; attribute++) {
        MNI_GL(EnableVertexAttribArray)(attribute);
        MNI_GL(VertexAttribDivisor)(attribute, 1);
    }
    MNI_GL(Enable)(GL_BLEND);
    MNI_GL(Enable)(GL_SCISSOR_TEST);
    MNI_GL(Disable)(GL_DITHER);
    return true;
}

static const void *field_of(uint32_t record, size_t offset) {
    return (const void *)(record * sizeof(mn_record) + offset);
}

// GL ES cannot start at an instance, so the attributes move instead.
static void draw_records(uint32_t first, uint32_t count) {
    GLsizei stride = sizeof(mn_record);
    MNI_GL(VertexAttribPointer)
    (0, 4, GL_FLOAT, false, stride, field_of(first, offsetof(mn_record, position)));
    MNI_GL(VertexAttribPointer)(1, 1, GL_FLOAT, false, stride, field_of(first, offsetof(mn_record, angle)));
    MNI_GL(VertexAttribPointer)
    (2, 4, GL_UNSIGNED_BYTE, true, stride, field_of(first, offsetof(mn_record, color)));
    MNI_GL(VertexAttribIPointer)(3, 2, GL_UNSIGNED_INT, stride, field_of(first, offsetof(mn_record, what)));
    MNI_GL(DrawArraysInstanced)(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    mni_recording.draw_calls++;
}

static bool is_sprite(uint32_t record) {
    return !(mni_recording.records[record].what & 7u << MNI_KIND_SHIFT);
}

static bool draw_part(uint32_t first, uint32_t end, uint8_t shader, bool sprites_only,
                      const mni_uniforms *uniforms) {
    if (first == end) {
        return true;
    }
    if (!mni_program_use(shader, sprites_only, uniforms)) {
        return false;
    }
    draw_records(first, end - first);
    return true;
}

// A software rasteriser pays at each pixel for every kind in the shader: with shapes in it, sprites take four
// times as long. So long runs of sprites get a shader of their own, for at most 2 * MOST_RUNS more draw
// calls.
static bool draw_batch(const mni_batch *batch, const mni_uniforms *uniforms) {
    enum {
        SHORTEST_RUN = 64,
        MOST_RUNS = 16
    };
    uint32_t drawn = batch->first;
    uint32_t end = batch->first + batch->count;
    uint32_t least = SHORTEST_RUN + batch->count / MOST_RUNS;
    bool worth_looking = !batch->material.shader && mni_recording.needs & ~(uint32_t)MNI_SPRITE_NEEDS;
    // A run that is long enough holds one of these probes.
    for (uint32_t probe = drawn + least - 1; worth_looking && probe < end; probe += least) {
        uint32_t from = probe;
        while (probe < end && is_sprite(probe)) {
            probe++;
        }
        while (from < probe && from > drawn && is_sprite(from - 1)) {
            from--;
        }
        if (probe - from >= least) {
            if (!draw_part(drawn, from, 0, false, uniforms) || !draw_part(from, probe, 0, true, uniforms)) {
                return false;
            }
            drawn = probe;
        }
    }
    return draw_part(drawn, end, batch->material.shader, false, uniforms);
}

static bool bind_surface(uint8_t number, mn_size size) {
    mni_surface *surface = mni_canvas_surface(number);
    if (!surface->framebuffer) {
        MNI_GL(GenFramebuffers)(1, &surface->framebuffer);
    }
    MNI_GL(BindFramebuffer)(GL_FRAMEBUFFER, surface->framebuffer);
    if (mni_surface_resize(surface, size, 1)) {
        MNI_GL(FramebufferTextureLayer)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, surface->texture, 0, 0);
        if (MNI_GL(CheckFramebufferStatus)(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            mn_log("minnow: this device cannot draw a picture of %d by %d pixels; ask for a smaller one",
                   size.width, size.height);
            surface->layers = 0;
            return false;
        }
    }
    return true;
}

/// Makes a target current, all of it or the game's part, and tells `uniforms` of its shape.
static bool bind_target(uint8_t target, bool to_window, bool with_bars, mni_uniforms *uniforms) {
    mn_size size = target ? mni_recording.canvas_pixels[target] : mni_recording.screen.display;
    bool flipped = to_window && !target;
    if (flipped) {
        MNI_GL(BindFramebuffer)(GL_FRAMEBUFFER, 0);
    } else if (!bind_surface(target, size)) {
        return false;
    }
    mn_rect all = mn_rect_at(0, 0, (float)size.width, (float)size.height);
    mn_rect area = target || with_bars ? all : mni_recording.screen.viewport;
    float bottom = flipped ? all.height - area.y - area.height : area.y;
    MNI_GL(Viewport)(0, 0, size.width, size.height);
    MNI_GL(Scissor)((GLint)area.x, (GLint)bottom, (GLsizei)area.width, (GLsizei)area.height);
    float down = flipped ? -1 : 1;
    uniforms->to_clip = (mni_side){2 / all.width, 2 * down / all.height, -1, -down};
    uniforms->flipped_height = flipped ? all.height : 0;
    return true;
}

static void clear(mn_color color) {
    mni_side fill = mni_premultiplied(color);
    MNI_GL(ClearColor)(fill.x, fill.y, fill.z, fill.w);
    MNI_GL(Clear)(GL_COLOR_BUFFER_BIT);
}

static bool submit(bool to_window, bool clears) {
    mni_uniforms uniforms = {.seconds = mni_recording.seconds};
    if (!open_context() || !bind_target(0, to_window, true, &uniforms)) {
        return false;
    }
    // A frame starts by clearing the game's part, which leaves only the bars.
    mni_screen screen = mni_recording.screen;
    bool has_bars = screen.viewport.width < (float)screen.display.width ||
                    screen.viewport.height < (float)screen.display.height;
    if (clears && (has_bars || !mni_recording.batches.count)) {
        clear(MN_BLACK);
    }
    if (!mni_recording.batches.count) {
        return true;
    }
    const mni_surface *atlas = mni_textures_update();
    MNI_GL(BufferData)
    (GL_ARRAY_BUFFER, (intptr_t)(mni_recording.upload_count * sizeof(mn_record)), mni_recording.records,
     GL_STREAM_DRAW);
    mn_color backdrops[MNI_MOST_CANVASES + 1] = {0};
    uint32_t papers[MNI_MOST_CANVASES + 1] = {0};
    int32_t bound = has_bars ? -1 : 0;
    bool over_bars = false;
    for (size_t i = 0; i < mni_recording.batches.count; i++) {
        const mni_batch *batch = &mni_recording.batches.items[i];
        mni_material material = batch->material;
        if ((material.target != bound || material.over_bars != over_bars) &&
            !bind_target(material.target, to_window, material.over_bars, &uniforms)) {
            return false;
        }
        bound = material.target;
        over_bars = material.over_bars;
        if (!batch->count) {
            backdrops[bound] = batch->clear;
            papers[bound] = batch->papers;
            clear(batch->clear);
            continue;
        }
        const mni_surface *source = material.source ? mni_canvas_surface(material.source) : atlas;
        MNI_GL(BindTexture)(GL_TEXTURE_2D_ARRAY, source->texture);
        uniforms.atlas_step = mn_v2(1 / (float)source->size.width, 1 / (float)source->size.height);
        // A transparent canvas will most likely be laid over what the screen was cleared to.
        uniforms.backdrop = mni_premultiplied(backdrops[backdrops[bound].a ? bound : 0]);
        uniforms.backdrop.w = material.multiply ? 0.0f : 1.0f;
        memcpy(uniforms.papers, mni_recording.sides.items + papers[bound], sizeof uniforms.papers);
        MNI_GL(BlendFuncSeparate)
        (material.multiply ? GL_DST_COLOR : GL_ONE, GL_ONE_MINUS_SRC_ALPHA,
         material.multiply ? GL_ZERO : GL_ONE, material.multiply ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
        if (!draw_batch(batch, &uniforms)) {
            return false;
        }
    }
    return true;
}

bool mni_frame_render(void) {
    return submit(true, true);
}

bool mni_frame_render_over(void) {
    return submit(true, false);
}

static uint8_t straight(uint8_t channel, uint8_t alpha) {
    return channel >= alpha ? 255 : (uint8_t)((channel * 255 + alpha / 2) / alpha);
}

bool mni_frame_capture(mn_color *pixels) {
    mn_size size = mni_recording.screen.display;
    if (!submit(false, true) || !bind_surface(0, size)) {
        return false;
    }
    MNI_GL(ReadPixels)(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < (size_t)size.width * (size_t)size.height; i++) {
        mn_color p = pixels[i];
        if (p.a > 0 && p.a < 255) {
            pixels[i] = mn_rgba(straight(p.r, p.a), straight(p.g, p.a), straight(p.b, p.a), p.a);
        }
    }
    return true;
}

static void release(bool context_lives) {
    if (context_lives) {
        MNI_GL(DeleteVertexArrays)(1, &vertex_array);
        MNI_GL(DeleteBuffers)(1, &record_buffer);
    }
    vertex_array = record_buffer = 0;
    mni_textures_release(context_lives);
    mni_programs_release(context_lives);
}

void mni_frame_lose_context(void) {
    release(false);
}

void mni_frame_close(void) {
    release(vertex_array && mni_platform_has_graphics());
    mni_images_close();
    mni_atlas_close();
    mni_scopes_close();
    mni_stream_close();
}
