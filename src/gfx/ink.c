#include "gfx/ink.h"

#include "gfx/recording.h"

// A pixel that a shape covers in part should give that share of the shape's light and the rest of the
// background's. Blending in sRGB gives less or more, by an amount that depends on the background.
static const char cover_source[] =
    "vec3 mni_to_light(vec3 c){return mix(c/12.92,pow((c+.055)/1.055,vec3(2.4)),step(.04045,c));}"
    "vec3 mni_to_srgb(vec3 c){return mix(c*12.92,1.055*pow(c+1e-9,vec3(1./2.4))-.055,step(.0031308,c));}"
    "vec4 mni_cover(vec4 paint,float coverage){"
    "const vec3 luma=vec3(.2126,.7152,.0722);"
    // The best guess is the clear colour. Ink that would not show on that must lie on its opposite.
    "vec3 behind=uniforms[2].rgb;"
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

mni_side mni_gradient_color(mni_ink ink) {
    return mni_premultiplied(mn_record_color(ink.gradient.to, ink.opacity));
}
