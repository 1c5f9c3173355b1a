#include "base/hash.h"

#include <string.h>

uint32_t mni_hash_name(const char *name) {
    uint32_t hash = 2166136261U;
    for (; *name; name++) {
        hash = (hash ^ (uint8_t)*name) * 16777619U;
    }
    return hash ? hash : 1;
}

uint64_t mni_hash_mix(uint64_t value) {
    // The constants are SplitMix64's.
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

// Independent lanes let the multiplications overlap.
enum {
    LANES = 8
};

static inline void absorb(uint64_t lanes[LANES], const uint8_t *data, const uint8_t *mask, size_t size) {
    uint64_t words[LANES] = {0};
    uint64_t kept[LANES] = {0};
    memcpy(words, data, size);
    if (mask) {
        memcpy(kept, mask, size);
    }
    for (size_t i = 0; i < LANES; i++) {
        uint64_t lane = (lanes[i] ^ (mask ? words[i] & kept[i] : words[i])) * 0x9E3779B97F4A7C15U;
        lanes[i] = lane ^ (lane >> 29);
    }
}

uint64_t mni_hash_bytes(const uint8_t *data, const uint8_t *mask, size_t size) {
    uint64_t lanes[LANES] = {1, 2, 3, 4, 5, 6, 7, 8};
    size_t done = 0;
    for (; size - done >= sizeof lanes; done += sizeof lanes) {
        absorb(lanes, data + done, mask ? mask + done : NULL, sizeof lanes);
    }
    if (done < size) {
        absorb(lanes, data + done, mask ? mask + done : NULL, size - done);
    }
    uint64_t hash = size;
    for (size_t i = 0; i < LANES; i++) {
        hash = mni_hash_mix(hash ^ lanes[i]);
    }
    return hash;
}
