// Draws a flock, before a sky or water that deepens from top to bottom.
#include "draw/finish.glsl"
#include "flock/gather.glsl"

// rays are shafts of light that fan out from far above the picture, and drift.
float rays(vec2 pixel) {
	vec2 fromLamp = (pixel - vec2(0.1, -1.1) * picture.size) / picture.size.y;
	float way = fromLamp.x / fromLamp.y;
	float shafts = wave(2.706 * way + stage.shafts.x) + 0.6 * wave(6.525 * way + 0.159 + stage.shafts.y) + 0.3 * wave(15.438 * way + stage.shafts.z);
	return exp(0.45 * shafts - 7.0 * (way - 0.35) * (way - 0.35) - 3.5 * (length(fromLamp) - 1.1));
}

Shade shade(vec2 pixel) {
	vec4 flock = gathered(pixel);
	vec2 share = pixel / picture.size;
	float high = 1.0 - share.y, hazy = high * high * (DIMENSIONS == 3 ? 0.7 : 0.25) * (1.0 - 1.5 * (share.x - 0.5) * (share.x - 0.5));
	vec3 haze = stage.haze.rgb * (picture.paper != 0.0 ? 1.4 * high : hazy);
	if (RAYS) haze += stage.rays * rays(pixel) * (picture.paper != 0.0 ? -0.4 * haze : 0.7 * stage.shade.rgb + 0.02 * stage.sunlit.rgb);
	Shade result = Shade(flock.rgb + max(haze, 0.0) * (1.0 - flock.a) * (1.0 - picture.transparent), vec4(0), vec2(1, 0));
	if (WALLS) {
		float cell = float(1 << TERRAIN_FRACTION) / float(POSITION_UNIT);
		result.cover = picture.wall * picture.scenery * coverage((picture.origin + pixel * picture.pixel) / cell, picture.pixel / cell, WRAPS).b;
	}
	return result;
}
