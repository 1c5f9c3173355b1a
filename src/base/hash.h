// Hashes that are the same on every device. Handles and replays store them, so they never change.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// The id in an asset's handle: FNV-1a of its name, such as "enemies/bat", and never zero.
uint32_t mni_hash_name(const char *name);

/// Spreads every bit of `value` over the result.
uint64_t mni_hash_mix(uint64_t value);

/// Hashes the bits of `data` that are set in `mask`, which is as long, or all of them when it is null.
uint64_t mni_hash_bytes(const uint8_t *data, const uint8_t *mask, size_t size);
