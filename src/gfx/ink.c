#include "gfx/ink.h"

#include "gfx/scope.h"

#include <string.h>

// A pixel that a shape covers in part should give that share of the shape's light and the rest of the
// background's. Blending in sRGB gives less or more, by an amount that depends on the background.
static const char cover_source[] =
    "vec3 mni_to_light(vec3 c){return mix(c/12.92,pow((c+.055)/1.055,vec3(2.4)),step(.04045,c));}"
    "vec3 mni_to_srgb(vec3 c){return mix(c*12.92,1.055*pow(c+1e-9,vec3(1./2.4))-.055,step(.0031308,c));}"
    "vec4 mni_cover(vec4 paint,float coverage){"
    "const vec3 luma=vec3(.2126,.7152,.0722);"
    // The best guess is the top paper, or else the clear colour. Ink that would not show on that must lie on
    // its opposite.
    "vec3 behind=uniforms[2].rgb;"
    "\n#ifndef FETCH\n"
    "for(int i=3;i<11;i+=2){"
    "vec2 p=pixel-uniforms[i].xy;"
    "if(all(lessThan(vec4(0,0,p),vec4(p,uniforms[i].zw))))behind=uniforms[i+1].rgb;}"
    "\n#endif\n"
    "if(distance(paint.rgb,behind*paint.a)<.05*paint.a)behind=vec3(dot(behind,luma)<.5);"
    "bool known=false;"
    "\n#ifdef FETCH\n"
    "known=result.a*uniforms[2].a==1.;"
    "if(known)behind=result.rgb;"
    "\n#endif\n"
    "vec3 full=min(paint.rgb+behind*(1.-paint.a),1.),change=full-behind;"
    "vec3 wanted=mni_to_srgb(mix(mni_to_light(behind),mni_to_light(full),max(coverage,0.)));"
    // On a guess, scale the paint by the one number that comes nearest, which is safe on any background.
    "float share=dot((wanted-behind)*luma,change)/max(dot(change*luma,change),1e-9);"
    "return coverage<=0.?vec4(0):known?vec4(wanted,1):paint*clamp(share,0.,1.);}\n";

mn_record mni_ink_record(const mni_kind *kind, mni_ink ink) {
    mni_recording.needs |= MNI_NEEDS_COVERAGE;
    mni_recording.cover_source = cover_source;
    return (mn_record){.color = mn_record_color(ink.color, ink.opacity),
                       .what = mni_kind_bits(kind) | (uint32_t)ink.additive * MN_RECORD_ADDITIVE,
                       .view = mn_stream.view};
}

_Static_assert(sizeof(mni_paper[MNI_MOST_PAPERS]) <= sizeof(mni_side[MNI_ZERO_SIDES]),
               "index 0 is no papers");

static float area_of(mn_rect rect) {
    return rect.width * rect.height;
}

void mni_ink_note_paper(mn_rect area, mni_ink ink) {
    enum {
        SMALLEST = 24 * 24
    }; // In pixels.
    const mni_scope *scope = mni_scope_now();
    mn_color far = ink.gradient.kind == MN_GRADIENT_NONE ? ink.color : ink.gradient.to;
    if ((ink.color.a & far.a) != 255 || !(ink.opacity >= 1) || ink.additive || scope->material.multiply ||
        scope->material.shader || !mni_view_is_upright()) {
        return;
    }
    mn_vec2 low = mn_rect_clamp(scope->clip, mni_view_to_pixels(mn_v2(area.x, area.y)));
    mn_vec2 high =
        mn_rect_clamp(scope->clip, mni_view_to_pixels(mn_v2(area.x + area.width, area.y + area.height)));
    mn_rect pixels = {low.x, low.y, high.x - low.x, high.y - low.y};
    if (!(area_of(pixels) >= SMALLEST)) {
        return;
    }
    mni_paper papers[MNI_MOST_PAPERS + 1];
    const size_t kept = sizeof papers - sizeof *papers;
    uint32_t *index = &mni_recording.batches.items[mni_recording.last_clears[scope->material.target]].papers;
    memcpy(papers, mni_recording.sides.items + *index, kept);
    papers[MNI_MOST_PAPERS] = (mni_paper){pixels, mni_premultiplied(mn_mix(ink.color, far, 0.5f))};
    size_t smallest = 0;
    for (size_t i = 1; i <= MNI_MOST_PAPERS; i++) {
        smallest = area_of(papers[i].pixels) < area_of(papers[smallest].pixels) ? i : smallest;
    }
    memmove(papers + smallest, papers + smallest + 1, (MNI_MOST_PAPERS - smallest) * sizeof *papers);
    memcpy(*index ? mni_recording.sides.items + *index : mni_side_add(kept / sizeof(mni_side), index), papers,
           kept);
}

mni_side mni_gradient_color(mni_ink ink) {
    return mni_premultiplied(mn_record_color(ink.gradient.to, ink.opacity));
}
