// For each species: the weights of trail and visits in a level, its offset, and the least level that shows. Then the inverse of a white trail.
UNIFORMS(Levels) { vec4 levels[16]; };
