#include "sim/feature.h"

mni_feature *mni_features;

void mni_feature_add(mni_feature *feature) {
    mni_feature **place = &mni_features;
    while (*place && (*place)->order <= feature->order) {
        place = &(*place)->next;
    }
    feature->next = *place;
    *place = feature;
}

static void close_from(const mni_feature *feature) {
    if (feature) {
        close_from(feature->next);
        if (feature->close) {
            feature->close();
        }
    }
}

void mni_features_close(void) {
    close_from(mni_features);
}
