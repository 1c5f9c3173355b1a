// SDL3's renderer on GL ES, with its parameter checks at their lightest.
#include "scene.h"

#include <SDL3/SDL.h>

static scene s;
static SDL_Renderer *renderer;
static SDL_Texture *textures[IMAGES + 1];

static SDL_Texture *load(int32_t number) {
    bitmap picture;
    failure why;
    require(bitmap_read(&s.arena, scene_image(&s, number), &picture, &why), why.message);
    int pitch = picture.stride * 4;
    SDL_PremultiplyAlpha(picture.width, picture.height, SDL_PIXELFORMAT_RGBA32, picture.pixels, pitch,
                         SDL_PIXELFORMAT_RGBA32, picture.pixels, pitch, false);
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             picture.width, picture.height);
    SDL_UpdateTexture(texture, NULL, picture.pixels, pitch);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND_PREMULTIPLIED);
    return texture;
}

static SDL_FRect area_of(const item *it, float seconds, mn_vec2 size) {
    mn_vec2 center = position_at(it, seconds);
    return (SDL_FRect){center.x - size.x / 2, center.y - size.y / 2, size.x, size.y};
}

static void draw_items(float seconds) {
    const item *end = s.items + s.count;
    mn_vec2 size = mn_v2((float)textures[0]->w, (float)textures[0]->h);
    SDL_SetRenderDrawColor(renderer, 20, 40, 60, 255);
    SDL_RenderClear(renderer);
    if (scene_is(&s, "upright")) {
        for (const item *it = s.items; it < end; it++) {
            SDL_FRect area = area_of(it, seconds, size);
            SDL_RenderTexture(renderer, textures[0], NULL, &area);
        }
    } else if (scene_is(&s, "rotated")) {
        for (const item *it = s.items; it < end; it++) {
            SDL_FRect area = area_of(it, seconds, size);
            SDL_SetTextureColorMod(textures[0], it->color.r, it->color.g, it->color.b);
            SDL_RenderTextureRotated(renderer, textures[0], NULL, &area,
                                     (it->extent.x + seconds) * (180 / MN_PI), NULL, SDL_FLIP_NONE);
        }
    } else if (scene_is(&s, "mixed")) {
        for (const item *it = s.items; it < end; it++) {
            SDL_FRect area = area_of(it, seconds, size);
            SDL_SetTextureAlphaMod(textures[it->image], it->additive ? 0 : 255);
            SDL_RenderTexture(renderer, textures[it->image], NULL, &area);
        }
    } else {
        for (const item *it = s.items; it < end; it++) {
            SDL_FRect area = area_of(it, seconds, size);
            int row = it->image / ATLAS_COLUMNS;
            SDL_FRect part = {(float)(it->image % ATLAS_COLUMNS) * (size.x + 2) + 1,
                              (float)row * (size.y + 2) + 1, size.x, size.y};
            SDL_SetTextureAlphaMod(textures[IMAGES], it->additive ? 0 : 255);
            SDL_RenderTexture(renderer, textures[IMAGES], &part, &area);
        }
    }
}

static void draw(float seconds) {
    draw_items(seconds);
    SDL_RenderPresent(renderer);
}

int main(int argument_count, char **arguments) {
    scene_open(&s, argument_count, arguments);
    SDL_SetHint("SDL_INVALID_PARAM_CHECKS", "1");
    require(SDL_Init(SDL_INIT_VIDEO), "SDL does not start");
    renderer = SDL_CreateRenderer(SDL_CreateWindow("SDL3", WIDTH, HEIGHT, SDL_WINDOW_OPENGL), "opengles2");
    require(renderer, SDL_GetError());
    for (int32_t i = 0; i <= IMAGES; i++) {
        textures[i] = load(i);
    }
    if (s.picture) {
        draw_items(0);
        SDL_Surface *surface =
            SDL_ConvertSurface(SDL_RenderReadPixels(renderer, NULL), SDL_PIXELFORMAT_RGBA32);
        failure why;
        require(
            bitmap_write_png(s.picture, (bitmap){surface->pixels, WIDTH, HEIGHT, surface->pitch / 4}, &why),
            why.message);
    } else {
        scene_time(&s, draw);
    }
    return 0;
}
