// What every drawing pass knows of the picture. Pixels count from its top left, and colours are linear.
struct Outlook {
	vec2 origin; // the place in a flat world of the picture's corner
	float pixel; // the width of a pixel there
	float bloom;
	vec2 size, bloomSize;
	vec3 background;
	float scenery;
	float bottomUp, transparent;
	float paper; // 1 if what a model draws darkens the background, as ink does
	vec4 wall, food, light;
};

UNIFORMS(Picture) { Outlook picture; };

#ifndef DEEP
#define DEEP 0 // 1 if the target has 16 bits to a channel
#endif

// onTarget places a vertex on a pixel of the picture itself.
vec4 onTarget(vec2 pixel) { return vec4((pixel / picture.size * 2.0 - 1.0) * vec2(1, 1.0 - 2.0 * picture.bottomUp), 0, 1); }
