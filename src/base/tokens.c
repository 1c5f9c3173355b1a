#include "minnow/tokens.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

int32_t mn_tokenize_in_place_with(mn_tokens *tokens, char *text, mn_tokenize_args args) {
    tokens->count = 0;
    for (bool more = text && *text; more && tokens->count < INT32_MAX;) {
        char *start = text;
        char *end = start + strcspn(start, args.separators ? args.separators : "");
        more = *end != '\0';
        text = end + 1;
        while (args.trim && start < end && is_space(*start)) {
            start++;
        }
        while (args.trim && start < end && is_space(end[-1])) {
            end--;
        }
        *end = '\0';
        if (start < end || args.keep_empty) {
            tokens->starts = mni_grow(tokens->starts, &tokens->starts_capacity, (size_t)tokens->count + 1,
                                      sizeof *tokens->starts);
            tokens->starts[tokens->count++] = start;
        }
    }
    return tokens->count;
}

int32_t mn_tokenize_with(mn_tokens *tokens, const char *text, mn_tokenize_args args) {
    text = text ? text : "";
    size_t size = strlen(text) + 1;
    // The text may be one of these same tokens; it then fits already, and overlaps.
    tokens->copy = mni_grow(tokens->copy, &tokens->copy_capacity, size, 1);
    return mn_tokenize_in_place_with(tokens, memmove(tokens->copy, text, size), args);
}

int32_t mn_token_count(const mn_tokens *tokens) {
    return tokens->count;
}

const char *mn_token(const mn_tokens *tokens, int32_t index) {
    return index >= 0 && index < tokens->count ? tokens->starts[index] : NULL;
}

static bool converted_whole(const char *token, const char *end) {
    const char *rest = end;
    while (is_space(*rest)) {
        rest++;
    }
    return end != token && *rest == '\0';
}

int32_t mn_token_int(const mn_tokens *tokens, int32_t index, int32_t fallback) {
    const char *token = mn_token(tokens, index);
    if (!token) {
        return fallback;
    }
    char *end = NULL;
    long long value = strtoll(token, &end, 10);
    return converted_whole(token, end) && value >= INT32_MIN && value <= INT32_MAX ? (int32_t)value
                                                                                   : fallback;
}

float mn_token_float(const mn_tokens *tokens, int32_t index, float fallback) {
    const char *token = mn_token(tokens, index);
    if (!token) {
        return fallback;
    }
    char *end = NULL;
    // Windows' strtof rounds twice, through double. Doing so everywhere gives one result.
    float value = (float)strtod(token, &end);
    return converted_whole(token, end) && isfinite(value) ? value : fallback;
}

bool mn_token_is(const mn_tokens *tokens, int32_t index, const char *text) {
    const char *token = mn_token(tokens, index);
    return token && text && strcmp(token, text) == 0;
}

static int32_t lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

bool mn_token_is_any_case(const mn_tokens *tokens, int32_t index, const char *text) {
    const char *token = mn_token(tokens, index);
    if (!token || !text) {
        return false;
    }
    while (*token && lower_case(*token) == lower_case(*text)) {
        token++;
        text++;
    }
    return *token == *text;
}

void mn_tokens_reset(mn_tokens *tokens) {
    tokens->count = 0;
}

void mn_tokens_free(mn_tokens *tokens) {
    free(tokens->starts);
    free(tokens->copy);
    *tokens = (mn_tokens){0};
}
