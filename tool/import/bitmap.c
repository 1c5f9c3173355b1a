#include "tool/import/bitmap.h"

#include "tool/base/file.h"
#include "tool/base/path.h"
#include "tool/import/bitmap_others.h"
#include "tool/import/exif.h"

#include <libdeflate.h>
#include <spng.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>

static const char png_signature[8] = "\x89PNG\r\n\x1A\n";

bitmap bitmap_new(mni_arena *arena, int32_t width, int32_t height) {
    return (bitmap){mni_new(arena, mn_color, (size_t)width * (size_t)height), width, height, width};
}

bitmap_area bitmap_visible_area(bitmap picture) {
    int32_t left = picture.width, top = picture.height, right = 0, bottom = 0;
    for (int32_t y = 0; y < picture.height; y++) {
        const mn_color *row = bitmap_row(picture, y);
        int32_t first = 0, past = picture.width;
        for (; first < past && !row[first].a; first++) {
        }
        for (; first < past && !row[past - 1].a; past--) {
        }
        if (first < past) {
            left = first < left ? first : left;
            right = past > right ? past : right;
            top = y < top ? y : top;
            bottom = y + 1;
        }
    }
    return bottom ? (bitmap_area){left, top, right - left, bottom - top} : (bitmap_area){0};
}

bool bitmap_has_extension(const char *path) {
    return path_has_extension(path, ".png") || path_has_extension(path, ".jpg") ||
           path_has_extension(path, ".jpeg");
}

bool bitmap_has_other_extension(const char *path) {
    static const char *const extensions[] = {".gif", ".bmp", ".webp", ".tga", ".avif", ".tif", ".tiff"};
    return path_has_any_extension(path, extensions, MN_COUNT(extensions));
}

static bool check_size(const char *path, uint32_t width, uint32_t height, failure *why) {
    if (width > BITMAP_LONGEST_SIDE || height > BITMAP_LONGEST_SIDE || width * height > BITMAP_MOST_PIXELS) {
        return fail(why,
                    "%s: it is %u by %u pixels, and the limits are %d a side and %d in all; scale it down",
                    path, width, height, BITMAP_LONGEST_SIDE, BITMAP_MOST_PIXELS);
    }
    return true;
}

static bool damaged(const char *path, const char *format, const char *cause, failure *why) {
    return fail(why, "%s: the %s is damaged or cut off (%s); export it again", path, format, cause);
}

static bool decode_png(spng_ctx *png, mni_arena *arena, const char *path, bitmap *picture, failure *why) {
    struct spng_ihdr header;
    int error = spng_get_ihdr(png, &header);
    if (!error) {
        if (!check_size(path, header.width, header.height, why)) {
            return false;
        }
        *picture = bitmap_new(arena, (int32_t)header.width, (int32_t)header.height);
        size_t size = sizeof(mn_color) * header.width * header.height;
        error = spng_decode_image(png, picture->pixels, size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    }
    return !error || damaged(path, "PNG", spng_strerror(error), why);
}

// The decoder gives CMYK inverted, as Adobe's programs store it.
static void convert_cmyk(bitmap picture) {
    for (mn_color *ink = picture.pixels; ink < bitmap_row(picture, picture.height); ink++) {
        *ink = mn_rgb((uint8_t)((ink->r * ink->a + 127) / 255), (uint8_t)((ink->g * ink->a + 127) / 255),
                      (uint8_t)((ink->b * ink->a + 127) / 255));
    }
}

// Oddities that cameras leave, which the decoder warns of and gets past.
static bool is_harmless(const char *warning) {
    return strstr(warning, "extraneous bytes") || strstr(warning, "unknown JFIF revision") ||
           strstr(warning, "Unknown Adobe color transform") || strstr(warning, "Invalid SOS parameters");
}

static bool decode_jpeg(tjhandle jpeg, mni_arena *arena, const char *path, mni_bytes contents,
                        bitmap *picture, failure *why) {
    int width = 0, height = 0, subsampling = 0, space = 0;
    tjDecompressHeader3(jpeg, contents.data, contents.size, &width, &height, &subsampling, &space);
    if (width <= 0 || height <= 0) {
        return damaged(path, "JPEG", tjGetErrorStr2(jpeg), why);
    }
    if (!check_size(path, (uint32_t)width, (uint32_t)height, why)) {
        return false;
    }
    bool inked = space == TJCS_CMYK || space == TJCS_YCCK;
    *picture = bitmap_new(arena, width, height);
    if (tjDecompress2(jpeg, contents.data, contents.size, (uint8_t *)picture->pixels, width, 0, height,
                      inked ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS)) {
        const char *cause = tjGetErrorStr2(jpeg);
        if (!is_harmless(cause)) {
            return damaged(path, "JPEG", cause, why);
        }
    }
    if (inked) {
        convert_cmyk(*picture);
    }
    *picture = exif_turn_upright(arena, contents, *picture);
    return true;
}

bool bitmap_decode(mni_arena *arena, const char *path, mni_bytes contents, bitmap *picture, failure *why) {
    bool decoded = false;
    if (contents.size >= sizeof png_signature &&
        !memcmp(contents.data, png_signature, sizeof png_signature)) {
        spng_ctx *png = spng_ctx_new(0);
        spng_set_png_buffer(png, contents.data, contents.size);
        decoded = decode_png(png, arena, path, picture, why);
        spng_ctx_free(png);
    } else if (contents.size >= 3 && !memcmp(contents.data, "\xFF\xD8\xFF", 3)) {
        tjhandle jpeg = tjInitDecompress();
        decoded = decode_jpeg(jpeg, arena, path, contents, picture, why);
        tjDestroy(jpeg);
    } else if (contents.size >= 4 && (!memcmp(contents.data, "BM", 2) || !memcmp(contents.data, "GIF8", 4))) {
        bool is_bmp = *contents.data == 'B';
        const char *fault = (is_bmp ? bitmap_decode_bmp : bitmap_decode_gif)(arena, contents, picture);
        decoded = !fault || damaged(path, is_bmp ? "BMP" : "GIF", fault, why);
    } else {
        failure_set(why, "%s: it is %s; export it as PNG or JPEG", path,
                    contents.size ? "not a PNG, JPEG, BMP or GIF inside" : "empty");
    }
    return decoded;
}

bool bitmap_read(mni_arena *arena, const char *path, bitmap *picture, failure *why) {
    mni_arena scratch = {0};
    mni_bytes contents;
    bool read =
        file_read(&scratch, path, &contents, why) && bitmap_decode(arena, path, contents, picture, why);
    mni_arena_free(&scratch);
    return read;
}

static void store_big_endian(uint8_t *to, uint32_t value) {
    for (int32_t i = 0; i < 4; i++) {
        to[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static void add_chunk(buffer *png, const char type[4], const uint8_t *data, size_t size) {
    uint8_t word[4];
    store_big_endian(word, (uint32_t)size);
    buffer_add(png, word, sizeof word);
    size_t start = buffer_add(png, type, 4);
    buffer_add(png, data, size);
    store_big_endian(word, libdeflate_crc32(0, png->items + start, size + 4));
    buffer_add(png, word, sizeof word);
}

typedef enum {
    FILTER_NONE = 0,
    FILTER_UP = 2,
    FILTER_PAETH = 4,
} png_filter;

static uint8_t paeth(int16_t left, int16_t above, int16_t corner) {
    int16_t to_left = (int16_t)abs(above - corner), to_above = (int16_t)abs(left - corner);
    int16_t to_corner = (int16_t)abs(left + above - 2 * corner);
    int16_t nearer = (int16_t)(to_above <= to_corner ? above : corner);
    return (uint8_t)(to_left <= to_above && to_left <= to_corner ? left : nearer);
}

static void filter_row(bitmap picture, int32_t y, png_filter filter, uint8_t *restrict to) {
    size_t size = sizeof(mn_color) * (size_t)picture.width;
    const uint8_t *row = (const uint8_t *)bitmap_row(picture, y);
    *to++ = (uint8_t)(y ? filter : FILTER_NONE);
    if (y == 0 || filter == FILTER_NONE) {
        memcpy(to, row, size);
        return;
    }
    const uint8_t *above = (const uint8_t *)bitmap_row(picture, y - 1);
    size_t plain = filter == FILTER_UP ? size : sizeof(mn_color);
    for (size_t i = 0; i < plain; i++) {
        to[i] = (uint8_t)(row[i] - above[i]);
    }
    for (size_t i = plain; i < size; i++) {
        to[i] = (uint8_t)(row[i] - paeth(row[i - sizeof(mn_color)], above[i], above[i - sizeof(mn_color)]));
    }
}

/// Filters and compresses four rows in every `period`. The caller frees the result.
static buffer compress_rows(bitmap picture, int32_t period, png_filter filter, int32_t level) {
    size_t row_size = sizeof(mn_color) * (size_t)picture.width + 1, size = 0;
    uint8_t *filtered = mni_allocate(row_size, 4 * (size_t)(picture.height / period + 1));
    for (int32_t y = 0; y < picture.height; y++) {
        if (y % period < 4) {
            filter_row(picture, y, filter, filtered + size);
            size += row_size;
        }
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    buffer compressed = {.capacity = libdeflate_zlib_compress_bound(compressor, size)};
    compressed.items = mni_allocate(compressed.capacity, 1);
    compressed.count =
        libdeflate_zlib_compress(compressor, filtered, size, compressed.items, compressed.capacity);
    libdeflate_free_compressor(compressor);
    free(filtered);
    return compressed;
}

// Which filter suits the art changes a file's size by a quarter, so each is tried on a sample. A higher
// level gains little, except on flat art, where it is also quick.
static buffer compress_picture(bitmap picture) {
    static const png_filter filters[] = {FILTER_NONE, FILTER_UP, FILTER_PAETH};
    int32_t period = picture.height / 12 + 4;
    png_filter best = FILTER_NONE;
    size_t least = SIZE_MAX;
    for (int32_t i = 0; i < MN_COUNT(filters); i++) {
        buffer sample = compress_rows(picture, period, filters[i], 1);
        best = sample.count < least ? filters[i] : best;
        least = sample.count < least ? sample.count : least;
        buffer_free(&sample);
    }
    size_t sampled = sizeof(mn_color) * (size_t)picture.width * 4 * (size_t)(picture.height / period + 1);
    return compress_rows(picture, 4, best, least < sampled / 8 ? 6 : 1);
}

void bitmap_encode_png_by(bitmap picture, const char *software, buffer *png) {
    enum {
        BITS = 8,
        COLOR_RGBA = 6
    };
    uint8_t header[13] = {[8] = BITS, [9] = COLOR_RGBA};
    store_big_endian(header, (uint32_t)picture.width);
    store_big_endian(header + 4, (uint32_t)picture.height);
    buffer_add(png, png_signature, sizeof png_signature);
    add_chunk(png, "IHDR", header, sizeof header);
    if (software) {
        buffer text = {0};
        buffer_print(&text, "Software%c%s", 0, software);
        add_chunk(png, "tEXt", buffer_bytes(&text).data, text.count);
        buffer_free(&text);
    }
    buffer compressed = compress_picture(picture);
    add_chunk(png, "IDAT", buffer_bytes(&compressed).data, compressed.count);
    add_chunk(png, "IEND", NULL, 0);
    buffer_free(&compressed);
}

void bitmap_encode_png(bitmap picture, buffer *png) {
    bitmap_encode_png_by(picture, NULL, png);
}

bool bitmap_write_png(const char *path, bitmap picture, failure *why) {
    buffer png = {0};
    bitmap_encode_png(picture, &png);
    bool written = file_write(path, buffer_bytes(&png), why);
    buffer_free(&png);
    return written;
}
