// SDL3's renderer on GL ES, with one texture, visiting only the cells in view.
#include "tiles.h"

#include <SDL3/SDL.h>

enum {
    MOST_TILES = LAYERS * (WIDTH / CELL_WIDTH + 3) * (2 * HEIGHT / CELL_HEIGHT + 8)
};

static tile_world world;
static SDL_Renderer *renderer;
static SDL_Texture *texture;
static bool batching;
static SDL_FPoint corners[MOST_TILES * 4], texels[MOST_TILES * 4];
static uint16_t indices[MOST_TILES * 6];

void sdl_open(tile_world given, bool batched) {
    world = given;
    batching = batched;
    SDL_SetHint("SDL_INVALID_PARAM_CHECKS", "1");
    require(SDL_Init(SDL_INIT_VIDEO), "SDL does not start");
    renderer = SDL_CreateRenderer(SDL_CreateWindow("SDL3", WIDTH, HEIGHT, SDL_WINDOW_OPENGL), "opengles2");
    require(renderer, SDL_GetError());
    texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, world.sheet.width,
                                world.sheet.height);
    SDL_UpdateTexture(texture, NULL, world.sheet.pixels, world.sheet.stride * 4);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND_PREMULTIPLIED);
    for (int32_t i = 0; i < MOST_TILES * 6; i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + (const int32_t[]){0, 1, 2, 2, 1, 3}[i % 6]);
    }
}

static void set_quad(SDL_FPoint *quad, SDL_FRect area, float x_scale, float y_scale) {
    float left = area.x * x_scale, right = (area.x + area.w) * x_scale;
    float top = area.y * y_scale, bottom = (area.y + area.h) * y_scale;
    quad[0] = (SDL_FPoint){left, top};
    quad[1] = (SDL_FPoint){right, top};
    quad[2] = (SDL_FPoint){left, bottom};
    quad[3] = (SDL_FPoint){right, bottom};
}

static int32_t draw_layer(int32_t layer, int32_t left, int32_t top, int32_t count) {
    const int32_t side = world.side, half_width = CELL_WIDTH / 2, half_height = CELL_HEIGHT / 2;
    const int32_t height = layer ? TILE_SIDE : CELL_HEIGHT;
    const uint8_t *cells = world.cells + layer * side * side;
    float x_scale = 1 / (float)world.sheet.width, y_scale = 1 / (float)world.sheet.height;
    int32_t last_row = SDL_min((top + HEIGHT + height - CELL_HEIGHT) / half_height, 2 * side - 2);
    for (int32_t row = SDL_max(top / half_height - 1, 0); row <= last_row; row++) {
        int32_t start = (side - 1 - row) * half_width - left; // Where column 0 of this row would be.
        int32_t first = SDL_max(SDL_max(-start / CELL_WIDTH, 0), row - side + 1);
        int32_t last = SDL_min(SDL_min((WIDTH - start) / CELL_WIDTH, row), side - 1);
        for (int32_t x = first; x <= last; x++) {
            int32_t tile = cells[(row - x) * side + x] - 1;
            if (tile < 0) {
                continue;
            }
            SDL_FRect from = {(float)(tile % SHEET_COLUMNS * TILE_SIDE),
                              (float)((layer + 1) * TILE_SIDE - height), TILE_SIDE, (float)height};
            SDL_FRect to = {(float)(start + x * CELL_WIDTH),
                            (float)(row * half_height + CELL_HEIGHT - height - top), TILE_SIDE,
                            (float)height};
            if (batching) {
                set_quad(corners + count * 4, to, 1, 1);
                set_quad(texels + count++ * 4, from, x_scale, y_scale);
            } else {
                SDL_RenderTexture(renderer, texture, &from, &to);
            }
        }
    }
    return count;
}

void sdl_draw(mn_vec2 center, bitmap picture) {
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    int32_t count = 0;
    for (int32_t layer = 0; layer < LAYERS; layer++) {
        count = draw_layer(layer, (int32_t)center.x - WIDTH / 2, (int32_t)center.y - HEIGHT / 2, count);
    }
    if (batching) {
        SDL_RenderGeometryRaw(renderer, texture, &corners->x, sizeof *corners, &(SDL_FColor){1, 1, 1, 1}, 0,
                              &texels->x, sizeof *texels, count * 4, indices, count * 6, sizeof *indices);
    }
    if (picture.pixels) {
        SDL_Surface *read = SDL_RenderReadPixels(renderer, NULL);
        SDL_ConvertPixels(WIDTH, HEIGHT, read->format, read->pixels, read->pitch, SDL_PIXELFORMAT_RGBA32,
                          picture.pixels, picture.stride * 4);
        SDL_DestroySurface(read);
    }
    SDL_RenderPresent(renderer);
}
