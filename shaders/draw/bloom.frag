// Blurs the bloom along one axis, with a tight core and a wide skirt.
TEXTURE(source)

layout(location = 0) out vec4 colour;

void main() {
	const int REACH = 10;
	ivec2 last = sizeOfTexture(source) - 1;
	vec4 sum = vec4(0);
	float total = 0.0;
	for (int i = -REACH; i <= REACH; i++) {
		float weight = exp(float(i * i) / -4.0) + 0.4 * exp(float(i * i) / -36.0);
		sum += weight * pixelOf(source, clamp(ivec2(gl_FragCoord.xy) + i * ivec2(!DOWN, DOWN), ivec2(0), last));
		total += weight;
	}
	colour = sum / total;
}
