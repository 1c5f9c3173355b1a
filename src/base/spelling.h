// Finds the word that someone probably meant.
#pragma once

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *nearest; // Null until a word near enough has been considered.
    size_t distance;
} mni_spelling;

void mni_spelling_consider(mni_spelling *spelling, const char *word);
