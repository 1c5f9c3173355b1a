// Writes PNG files.
#include "tool/import/bitmap.h"

#include "tool/base/file.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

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
    buffer_add(png, BITMAP_PNG_SIGNATURE, strlen(BITMAP_PNG_SIGNATURE));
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
