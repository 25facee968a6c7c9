// A smooth disc.
flat in vec4 colourAndRadius;
in vec2 within;
out vec4 colour;

void main() { colour = vec4(colourAndRadius.rgb, 1) * clamp(colourAndRadius.w + 0.5 - length(within), 0.0, 1.0); }
