// How boids sum up their neighbours on a software renderer, where a fetch costs as much as all the arithmetic on it.
// The boids of a team are next to one another in the sorted order, so most teams share every fetch. In 3D a team is one boid.
// Loops here test at the bottom: Mesa runs one that tests at the top once more, with every lane idle.
#include "flock/chain.glsl"
#include "flock/sight.glsl"

// meet does all the work on a neighbour at once, since a second loop over the near ones would cost more.
// The places of the neighbour and of the lookout are offsets from the team's leader. The mark is what a twin adds.
void meet(Watcher self, Boid other, uint mark, inout Sums sums) {
	const int FAR = 1 << 14; // beyond anyone's sight, and small enough to square
	ivec3 offset = other.place - self.lookout.place;
	if (SNUG == 0) offset = clamp(offset, -FAR, FAR);
	else if (TEAM > 1) offset.x = clamp(offset.x, -FAR, FAR);
	int distance2 = dotOf(offset, offset), relation = relationTo(self.kind, other);
	// The comparisons are unsigned, since a SNUG y and an x at FAR can together reach the sign bit.
	bool shows = inView(self.kind, self.ahead, offset, distance2), seen = shows && uint(distance2) < uint(self.kind.vision2);
	bool near = shows && uint(distance2) < uint(self.kind.personal2);
	ivec3 pull = pullOf(offset, distance2) * other.weight, none = ivec3(0);
	sums.along += seen && relation == FLOCKS ? other.velocity * other.weight : none;
	sums.toward += seen && relation == FLOCKS ? offset * other.weight : none;
	sums.away -= near && relation != CHASES ? pull : none;
	sums.escape -= seen && relation == FLEES ? pull : none;
	sums.pursuit += seen && relation == CHASES ? pull : none;
	sums.twins += distance2 == 0 ? mark : 0u;
}

// meetAll has the whole team meet one link of a chain.
void meetAll(Lookout leader, Watcher team[TEAM], Chain chain, int n, inout Sums sums[TEAM]) {
	Boid other = link(chain, n);
	other.place = offsetFrom(leader, other.place);
	for (int m = 0; m < TEAM; m++) meet(team[m], other, other.weight != 0 ? ~other.id : 0u, sums[m]);
}

void watchChain(Lookout leader, Watcher team[TEAM], Chain chain, inout Sums sums[TEAM]) {
	int n = 0;
	do {
		meetAll(leader, team, chain, n, sums);
		meetAll(leader, team, chain, n + 1, sums);
		meetAll(leader, team, chain, n + 2, sums);
		meetAll(leader, team, chain, n + 3, sums);
		n += 4;
	} while (n < chain.ends.z);
}

// watchSlices takes a chain from each layer, and a second if the slices from left up to right go beyond a torus's seam.
void watchSlices(Watcher leader, Watcher team[TEAM], int left, int right, inout Sums sums[TEAM]) {
	int across = grid.cells.x * slices, row = 0;
	bool laps = WRAPS != 0 && across > 1 && (left < 0 || right > across), beyond = false;
	ivec2 here = ivec2(max(left, 0), min(right, across)), there = left < 0 ? ivec2(left + across, across) : ivec2(0, right - across);
	do {
		Row rows[] = Row[](rowOf(leader.home, row), rowOf(leader.home, row + 1), rowOf(leader.home, row + 2));
		do {
			ivec2 part = beyond ? there : here;
			watchChain(leader.lookout, team, chainOf(rows, part.x, part.y), sums);
			beyond = laps && !beyond;
		} while (beyond);
		row += 3;
	} while (row < ROWS);
}

// follows reports whether a boid is near enough to a leader that the short way round a torus is the same for both,
// and that their slices cannot meet round it. The cap of 16 cells keeps a chain within llvmpipe's limit on loops.
bool follows(ivec3 home, ivec3 leader) {
	int cells = min(grid.cells.x / 2 - 3, 16);
	return home.yz == leader.yz && abs(home.x - leader.x) <= cells * slices && grid.cells.y >= 5;
}

// In each round, the first boid that is still waiting leads those that can follow it. The rest stand too far off to see anyone.
void watch(Watcher team[TEAM], inout Sums sums[TEAM]) {
	int waiting = (1 << TEAM) - 1;
	do {
		int first = waiting & -waiting;
		Watcher leader = team[0], party[TEAM] = team;
		for (int m = 1; m < TEAM; m++) if (first == 1 << m) leader = team[m];
		int left = leader.home.x, right = left;
		for (int m = 0; m < TEAM; m++) {
			bool joins = TEAM == 1 || first == 1 << m || (waiting & 1 << m) != 0 && follows(team[m].home, leader.home);
			ivec3 stand = TEAM == 1 ? ivec3(0) : offsetFrom(leader.lookout, team[m].place);
			party[m].lookout = Lookout(joins ? stand : ivec3(1 << 29, 0, 0), ivec3(0), ivec3(0), 0);
			if (!joins) continue;
			waiting -= 1 << m;
			left = min(left, team[m].home.x);
			right = max(right, team[m].home.x);
		}
		watchSlices(leader, party, left - slices, right + slices + 1, sums);
	} while (TEAM > 1 && waiting != 0);
}
