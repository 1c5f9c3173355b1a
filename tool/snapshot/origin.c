#include "tool/snapshot/origin.h"

#include "tool/base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

static const char lead[] = "A snapshot of ";

// A zip file ends with the length of its comment, which is zero so far.
static void add_zip_comment(buffer *end, const char *folder) {
    size_t length = strlen(lead) + strlen(folder);
    buffer_add(end, (uint8_t[]){(uint8_t)length, (uint8_t)(length >> 8)}, 2);
    buffer_print(end, "%s%s", lead, folder);
}

// A gzip file is a series of members (RFC 1952). This one has a comment and no data.
static void add_gzip_comment(buffer *end, const char *folder) {
    static const uint8_t header[10] = {0x1F, 0x8B, /* deflate */ 8, /* FCOMMENT */ 16};
    static const uint8_t zero_and_no_data[11] = {0, 3};
    buffer_add(end, header, sizeof header);
    buffer_print(end, "%s%s", lead, folder);
    buffer_add(end, zero_and_no_data, sizeof zero_and_no_data);
}

bool origin_write(int archive, bool is_zip, const char *folder) {
    buffer end = {0};
    (is_zip ? add_zip_comment : add_gzip_comment)(&end, folder);
    errno = ENOSPC; // A short write sets none.
    bool written = lseek(archive, is_zip ? -2 : 0, SEEK_END) >= 0 &&
                   write(archive, end.items, end.count) == (ssize_t)end.count;
    buffer_free(&end);
    return written;
}

const char *origin_read(mni_arena *arena, const char *path) {
    char tail[PATH_MAX + 64] = "";
    const off_t room = sizeof tail - 1;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    off_t size = lseek(file, 0, SEEK_END);
    ssize_t length = pread(file, tail, (size_t)room, size > room ? size - room : 0);
    close(file);
    for (ssize_t at = length - 1; at >= 0; at--) {
        if (strncmp(tail + at, lead, strlen(lead)) == 0 && tail[(size_t)at + strlen(lead)] == '/') {
            return mni_format(arena, "%s", tail + at + strlen(lead));
        }
    }
    return NULL;
}
