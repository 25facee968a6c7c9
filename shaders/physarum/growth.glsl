// How agents are born and die, by Jones's rules and by the flow through their tube. The twin is cpuref/internal/physarum/growth.go.
#include "physarum/colony.glsl"

// deposits is how many an agent lays: more in a wide tube. Chance rounds the fraction.
uint deposits(Agent a) { return 1u + (((tubeUnder(a) >> BOOST) + (random(now.key, a.id, FOR_BOOSTING) >> 24)) >> 8); }

// around counts the agents in the square that reaches so far from one, which is among them.
int around(Agent a, int reach) {
	int count = 0;
	for (int y = -reach; y <= reach; y++) count += agentsAlong((a.place >> FRACTION) + ivec2(-reach, y), 2 * reach + 1);
	return count;
}

// dies reports whether an agent is too crowded, or starves. With no vigour at all, it starves one time in 4.
bool dies(Agent a) { return around(a, 2) > growth.crowded || random(now.key, a.id, FOR_STARVING) >> 22 < 256u - (tubeUnder(a) & 0xffffu); }

// child is what an agent that has moved would bear, if it has room, full vigour and shade: one that faces a random way,
// in a random one of the eight cells round it. It is the agent itself if there is none, or if that cell is not free.
Agent child(Agent a) {
	uint dice = random(now.key, a.id, FOR_DIVIDING);
	if (a.stopped || (tubeUnder(a) & 0xffffu) < 256u || isLit(a) || !chance(dice, growth.rate) || around(a, 4) > growth.sparse) return a;
	int way = int(hash(dice) >> 29);
	way += int(way >= 4);
	ivec2 move = (ivec2(way % 3, way / 3) - 1) << FRACTION;
	Agent born = a;
	born.place = ivec2(inside(a.place.x + move.x, WIDTH << FRACTION), inside(a.place.y + move.y, HEIGHT << FRACTION));
	born.heading = int(hash(dice)) & (TURN - 1);
	if (agentsAlong(born.place >> FRACTION, 1) > 0 || (BOUNCE && born.place != a.place + move) || blocks(a.place, move, FRACTION)) return a;
	return born;
}

// bodyIn is how much slime a cell has, out of 255.
uint bodyIn(int x, int y) { return min(mulHigh(trailsIn(ivec2(x % WIDTH, y % HEIGHT)), growth.body), 255u); }

// surveyed is a node's word in a survey. A link is a line of cells, and a wall has no trail, so nothing flows through one.
uint surveyed(ivec2 node) {
	int x = middleOf(node.x, WIDTH), y = middleOf(node.y, HEIGHT), nextX = middleOf(node.x + 1, WIDTH), nextY = middleOf(node.y + 1, HEIGHT);
	uint here = bodyIn(x, y), food = 0u, right = here * uint(nextX < WIDTH || !BOUNCE), down = here * uint(nextY < HEIGHT || !BOUNCE);
	for (int along = x + 1; along <= nextX; along++) right = min(right, bodyIn(along, y));
	for (int along = y + 1; along <= nextY; along++) down = min(down, bodyIn(x, along));
	for (int i = 0; i < GRAIN * GRAIN; i++) food = max(food, uint(foodOf(groundAt(min(node * GRAIN + ivec2(i % max(GRAIN, 1), i / max(GRAIN, 1)), SIZE - 1)))));
	return (right << RIGHT) | (down << DOWN) | (here << HERE) | (food << FOOD);
}
