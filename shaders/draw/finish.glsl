// Turns a model's light into the picture: bloom, the tone curve, sRGB and dither. The includer defines shade.
#include "draw/relayed.glsl"

TEXTURE(bloom)

#ifndef GLOWS
#define GLOWS true // false leaves the bloom unread
#endif
#ifndef OPAQUE
#define OPAQUE false // true leaves out the making of a transparent picture
#endif

layout(location = 0) out vec4 colour;

// Shade is what a model puts on a pixel.
struct Shade {
	vec3 light;  // without bound; on paper, the density of ink
	vec4 cover;  // premultiplied, and on top of the light
	vec2 relief; // multiplies the colour, and adds a highlight
};

Shade shade(vec2 pixel);

vec3 encode(vec3 linear) {
	// Two square roots fit the sRGB curve within an eighth of an 8-bit level, at a fraction of the cost of pow.
	vec3 root2 = sqrt(linear), curved = 0.827705 * root2 + 0.302115 * sqrt(root2) - 0.052255 * linear - 0.077565;
	if (DEEP == 1) curved = 1.055 * pow(max(linear, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
	return mix(curved, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

// dither is even noise within half a level either way, fixed to the pixel so that it costs a film nothing.
float dither(vec2 pixel) {
	uvec2 at = uvec2(pixel);
	return (float((at.x * 3242174889u + at.y * 2447445414u) >> 24) - 127.49) * (1.0 / (256.0 * 255.0));
}

void main() {
	vec2 pixel = vec2(gl_FragCoord.x, mix(gl_FragCoord.y, picture.size.y - gl_FragCoord.y, picture.bottomUp));
	Shade s = shade(pixel);
	vec3 passes = exp(-s.light - (GLOWS ? picture.bloom * blendedPixelOf(bloom, pixel / picture.size).rgb : vec3(0)));

	bool transparent = !OPAQUE && picture.transparent != 0.0, paper = picture.paper != 0.0;
	vec3 ground = transparent ? vec3(picture.paper) : picture.background;
	vec3 linear = paper ? ground * passes : 1.0 - (1.0 - ground) * passes;
	linear = (linear * s.relief.x + s.relief.y) * (1.0 - s.cover.a) + s.cover.rgb;
	colour = vec4(encode(clamp(linear, 0.0, 1.0)), 1);

	if (transparent) {
		// The least opacity that gives the same picture over black or, for ink, over white.
		vec3 away = abs(colour.rgb - ground);
		colour.a = max(max(away.r, away.g), max(away.b, s.cover.a));
		colour.rgb = abs(ground - away / max(colour.a, 1e-4));
	}
	if (DEEP == 0) colour.rgb += dither(pixel);
}
