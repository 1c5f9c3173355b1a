#include "tool/import/bitmap.h"

#include "tool/base/file.h"
#include "tool/base/path.h"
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

bool bitmap_has_extension(const char *path) {
    return path_has_extension(path, ".png") || path_has_extension(path, ".jpg") ||
           path_has_extension(path, ".jpeg");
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

static bool decode_jpeg(tjhandle jpeg, mni_arena *arena, const char *path, mni_bytes contents,
                        bitmap *picture, failure *why) {
    int width = 0, height = 0, subsampling = 0, space = 0;
    if (tjDecompressHeader3(jpeg, contents.data, contents.size, &width, &height, &subsampling, &space) &&
        (!width || !height)) {
        return damaged(path, "JPEG", tjGetErrorStr2(jpeg), why);
    }
    if (!check_size(path, (uint32_t)width, (uint32_t)height, why)) {
        return false;
    }
    bool inked = space == TJCS_CMYK || space == TJCS_YCCK;
    *picture = bitmap_new(arena, width, height);
    if (tjDecompress2(jpeg, contents.data, contents.size, (uint8_t *)picture->pixels, width, 0, height,
                      inked ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS)) {
        // Cameras leave harmless oddities, which the decoder warns of. Missing data is not one.
        const char *cause = tjGetErrorStr2(jpeg);
        if (tjGetErrorCode(jpeg) == TJERR_FATAL || strcasestr(cause, "premature") || strstr(cause, "bad ")) {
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
    } else {
        failure_set(why, "%s: it is %s; export it as PNG or JPEG", path,
                    contents.size ? "neither a PNG nor a JPEG inside" : "empty");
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

// One fixed filter and libdeflate are several times faster than spng's search over zlib.
void bitmap_encode_png(bitmap picture, buffer *png) {
    enum {
        FILTER_UP = 2,
        BITS = 8,
        COLOR_RGBA = 6,
        QUICK_LEVEL = 2
    };
    size_t row_size = sizeof(mn_color) * (size_t)picture.width;
    size_t size = (row_size + 1) * (size_t)picture.height;
    uint8_t *filtered = mni_allocate(size, 1);
    for (int32_t y = 0; y < picture.height; y++) {
        uint8_t *restrict to = filtered + (row_size + 1) * (size_t)y;
        *to++ = FILTER_UP;
        memcpy(to, bitmap_row(picture, y), row_size);
        const uint8_t *above = y ? (const uint8_t *)bitmap_row(picture, y - 1) : NULL;
        for (size_t i = 0; above && i < row_size; i++) {
            to[i] = (uint8_t)(to[i] - above[i]);
        }
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(QUICK_LEVEL);
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    uint8_t *compressed = mni_allocate(room, 1);
    size_t compressed_size = libdeflate_zlib_compress(compressor, filtered, size, compressed, room);
    libdeflate_free_compressor(compressor);

    uint8_t header[13] = {[8] = BITS, [9] = COLOR_RGBA};
    store_big_endian(header, (uint32_t)picture.width);
    store_big_endian(header + 4, (uint32_t)picture.height);
    buffer_add(png, png_signature, sizeof png_signature);
    add_chunk(png, "IHDR", header, sizeof header);
    add_chunk(png, "IDAT", compressed, compressed_size);
    add_chunk(png, "IEND", NULL, 0);
    free(compressed);
    free(filtered);
}

bool bitmap_write_png(const char *path, bitmap picture, failure *why) {
    buffer png = {0};
    bitmap_encode_png(picture, &png);
    bool written = file_write(path, buffer_bytes(&png), why);
    buffer_free(&png);
    return written;
}
