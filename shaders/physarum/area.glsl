// Where a zone or a flow acts. The twin is cpuref/internal/physarum/area.go.
struct Area { int left, top, width, height, first, outside, strength, only; };

READ(uint, masks)

// levelOf reads an area's mask at a cell of the world.
int levelOf(Area area, ivec2 cell) {
	cell -= ivec2(area.left, area.top);
	bool within = all(lessThan(uvec2(cell), uvec2(area.width, area.height)));
	int at = within ? area.first + cell.y * area.width + cell.x : 0;
	int level = int((load(masks, at >> 2) >> (8 * (at & 3))) & 0xffu);
	return within ? level : area.outside;
}

// weightOf is how much a level of an area counts for a species, out of 256.
int weightOf(Area area, int level, int species) { return (((level + (level >> 7)) * area.strength) >> 8) * ((area.only >> species) & 1); }
