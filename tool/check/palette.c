#include "tool/base/vision.h"
#include "tool/check/findings.h"

// Patches this far apart can be told apart at a glance, and not only side by side.
static const double clear_difference = 8;

static const char *name_of(mn_swatch swatch) {
    return swatch.name ? swatch.name : "a colour";
}

static void compare(mn_swatch a, mn_swatch b, buffer *findings, buffer *notes) {
    buffer kinds = {0};
    for (vision each = VISION_PROTAN; each <= VISION_TRITAN; each++) {
        double difference = vision_difference(each, mn_hex(a.rgb), mn_hex(b.rgb));
        if (difference < clear_difference) {
            buffer_print(&kinds, "%s%s (%.1f)", kinds.count ? ", " : "", vision_models[each].name,
                         difference);
        }
    }
    if (kinds.count) {
        bool marked = a.symbol != b.symbol;
        buffer_print(marked ? notes : findings, "palette: %s #%06X and %s #%06X look alike to %s; %s\n",
                     name_of(a), a.rgb, name_of(b), b.rgb, buffer_text(&kinds),
                     marked ? "their symbols differ" : "make one lighter, or give them different symbols");
    }
    buffer_free(&kinds);
}

void find_confusable_colors(mn_palette palette, buffer *findings, buffer *notes) {
    for (int32_t i = 0; palette.swatches && i < palette.count; i++) {
        for (int32_t k = i + 1; k < palette.count; k++) {
            compare(palette.swatches[i], palette.swatches[k], findings, notes);
        }
    }
}
