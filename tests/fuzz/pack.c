// The input is a whole pack, and every asset in it is used as a game would. A game's cache folder holds a
// pack that makes a good seed.
#include "assets/pack.h"

#include "app/app.h"
#include "assets/animation_format.h"
#include "assets/data_format.h"
#include "assets/grid_format.h"
#include "assets/image_format.h"
#include "assets/map_format.h"
#include "assets/shader_format.h"
#include "assets/sound_format.h"

#include <minnow.h>
#include <stdlib.h>
#include <string.h>

static volatile size_t sink;

#define EACH_ID(kind)                                                                                        \
    for (uint32_t i = 0, id = 0;                                                                             \
         i < mni_pack_list(kind).count && (id = mni_pack_list(kind).items[i].id, true); i++)

static void update(mn_state *state, const mn_input *in) {
    (void)state, (void)in;
    EACH_ID(MNI_ASSET_DATA) {
        mn_data data = {id};
        int32_t size = mn_data_size(data);
        mn_size picture = mn_data_image_size(data);
        sink = (size ? mn_data_bytes(data)[size - 1] : 0) + strlen(mn_data_text(data)) +
               mn_data_pixel(data, picture.width - 1, picture.height - 1).a;
    }
    EACH_ID(MNI_ASSET_ANIMATION) {
        mn_animator animator = {0};
        mn_animate(&animator, (mn_animation){id}, .speed = 50);
        mn_animation_frame_at((mn_animation){id}, 1.5f);
        mn_animation_frame((mn_animation){id}, mn_animation_frame_count((mn_animation){id}) - 1);
    }
    EACH_ID(MNI_ASSET_GRID) {
        mn_grid grid = mn_grid_from((mn_grid_asset){id});
        sink = (size_t)mn_grid_count(&grid, mn_grid_kind_at(&grid, mn_v2(9, 9)));
    }
    EACH_ID(MNI_ASSET_MAP) {
        mn_each_object(object, (mn_map){id}, NULL) {
            const char *name = mn_property_name(object.properties, 0);
            sink = strlen(mn_property_text(object.properties, name, ""));
        }
    }
    EACH_ID(MNI_ASSET_SOUND) {
        mn_play((mn_sound){id});
    }
}

static void draw(const mn_state *state) {
    (void)state;
    EACH_ID(MNI_ASSET_IMAGE) {
        mn_draw((mn_image){id}, mn_v2(9, 9));
        sink = strlen(mni_pack_name(mni_pack_find(MNI_ASSET_IMAGE, id)));
    }
    EACH_ID(MNI_ASSET_MAP) {
        mn_draw_map((mn_map){id});
    }
    EACH_ID(MNI_ASSET_SHADER) {
        mn_filter_screen((mn_shader){id});
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const mni_type nothing = {MNI_TYPE_UNSIGNED, .size = 1};
    static const mni_layout layout = {&nothing, .names = "", .type_count = 1, .names_size = 1};
    uint8_t *pack = memcpy(mni_allocate(size, 1), data, size);
    if (size >= sizeof(mni_pack_header)) {
        ((mni_pack_header *)pack)->size = (uint32_t)size; // Or nearly every change of length would stop here.
    }
    if (!mni_pack_use((mni_bytes){pack, size})) {
        mni_app_run(
            &(mni_app_options){{.update = update, .draw = draw}, &layout, .tick_limit = 2, .headless = true});
    }
    mni_pack_use((mni_bytes){0});
    free(pack);
    return 0;
}
