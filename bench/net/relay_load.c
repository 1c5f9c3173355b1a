// relay_load SECONDS SOCKET...: sends 60 messages a second on each open WebSocket, and prints how long they
// take to come out of another. It writes the frames itself, since a library's client would take the relay's
// processor.
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

enum {
    RATE = 60,
    BODY = 24,
    FRAME_IN = 2 + BODY,
};

typedef struct {
    int socket;
    uint8_t received[64 * FRAME_IN];
    size_t count;
} player;

static MNI_ARRAY(double) delays;

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// A host's one guest is link 1. A mask of zeros leaves the body as it is.
static void send_time(const player *from, double time) {
    uint8_t frame[6 + BODY] = {0x82, 0x80 | BODY, [6] = 1};
    memcpy(frame + 7, &time, sizeof time);
    if (write(from->socket, frame, sizeof frame) != sizeof frame) {
        exit(1);
    }
}

static void receive(player *to) {
    ssize_t size = read(to->socket, to->received + to->count, sizeof to->received - to->count);
    if (size <= 0) {
        exit(1);
    }
    size_t at = 0;
    for (to->count += (size_t)size; to->count - at >= FRAME_IN; at += FRAME_IN) {
        double sent = 0;
        memcpy(&sent, to->received + at + 3, sizeof sent);
        *mni_push(&delays) = milliseconds() - sent;
    }
    to->count -= at;
    memmove(to->received, to->received + at, to->count);
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int word_count, char **words) {
    if (word_count < 3) {
        return 2;
    }
    size_t count = (size_t)word_count - 2, total = count * RATE * strtoul(words[1], NULL, 10), sent = 0;
    player *players = mni_allocate(count, sizeof *players);
    int watcher = epoll_create1(0);
    for (size_t i = 0; i < count; i++) {
        players[i].socket = (int)strtol(words[2 + i], NULL, 10);
        epoll_ctl(watcher, EPOLL_CTL_ADD, players[i].socket, &(struct epoll_event){EPOLLIN, {&players[i]}});
    }
    // A message's time is when it was due, so that falling behind here counts as delay too.
    double start = milliseconds(), gap = 1000.0 / RATE / (double)count;
    while (delays.count < total && milliseconds() < start + gap * (double)total + 5000) {
        for (int32_t burst = 0; burst < 64 && sent < total && start + gap * (double)sent <= milliseconds();
             burst++, sent++) {
            send_time(&players[sent % count], start + gap * (double)sent);
        }
        struct epoll_event ready[128];
        int is_idle = sent == total || start + gap * (double)sent > milliseconds();
        for (int i = epoll_wait(watcher, ready, 128, is_idle); i > 0; i--) {
            receive(ready[i - 1].data.ptr);
        }
    }
    if (delays.count) {
        qsort(delays.items, delays.count, sizeof *delays.items, compare);
        printf("median %g\np99 %g\nlost %zu\n", delays.items[delays.count / 2],
               delays.items[delays.count * 99 / 100], total - delays.count);
    }
    free(players);
    return !delays.count;
}
