#include "scene.h"

#include "tool/base/file.h"
#include "tool/base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WARM_UP = 2,
    MOST_FRAMES = 100,
};

void require(bool ok, const char *message) {
    if (!ok) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
}

void scene_open(scene *opened, int argument_count, char **arguments) {
    require(argument_count >= 4, "usage: FOLDER STYLE FRAMES [PICTURE.png]");
    *opened = (scene){arguments[1], arguments[2], arguments[4], .frames = atoi(arguments[3])};
    require(opened->frames >= 1 && opened->frames <= MOST_FRAMES, "FRAMES must be from 1 to 100");
    failure why;
    mni_bytes bytes;
    require(file_read(&opened->arena, path_join(&opened->arena, opened->folder, "items"), &bytes, &why),
            why.message);
    opened->items = (const item *)bytes.data;
    opened->count = bytes.size / sizeof(item);
}

bool scene_is(const scene *s, const char *style) {
    return strcmp(s->style, style) == 0;
}

const char *scene_image(scene *s, int32_t number) {
    char name[32];
    snprintf(name, sizeof name, "assets/%d.png", number);
    return path_join(&s->arena, s->folder, number == IMAGES ? "atlas.png" : name);
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void scene_time(const scene *s, void (*draw)(float seconds)) {
    double times[WARM_UP + MOST_FRAMES];
    for (int32_t frame = 0; frame < WARM_UP + s->frames; frame++) {
        double start = nanoseconds();
        draw((float)frame * MN_DT);
        times[frame] = nanoseconds() - start;
    }
    qsort(times + WARM_UP, (size_t)s->frames, sizeof *times, by_size);
    printf("%f\n", times[WARM_UP + s->frames / 2] / (double)s->count);
}
