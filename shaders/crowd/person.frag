// A smooth disc.
layout(location = 1) flat in vec4 colourAndRadius;
layout(location = 2) flat in float opacity;
layout(location = 0) in vec2 within;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(colourAndRadius.rgb, 1) * opacity * clamp(colourAndRadius.w + 0.5 - length(within), 0.0, 1.0); }
