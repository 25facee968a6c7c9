// How flock/watch.glsl walks the neighbours on a software renderer: three rows end to end, as one chain.
// Its lanes wait for one another at the end of every loop, so one long loop wastes less than three short ones.
// A fetch costs nearly as much as the work on it, so those of a team that are near one another walk one chain, as a party.
// The loops test at the bottom, since Mesa runs one that tests at the top once more, with every lane idle.

// A chain's links count from 0. Those of each row end at its part of ends, and adding its part of shifts gives an agent's index.
struct Chain { ivec3 ends, shifts; };

// chainOf takes the slices of some rows that are within the grid, once they are moved along by a lap.
Chain chainOf(Row rows[3], int lap) {
	int across = grid.cells.x * slices;
	ivec3 first, count;
	for (int i = 0; i < 3; i++) {
		first[i] = startOf(rows[i].base + clamp(rows[i].left + lap, 0, across));
		count[i] = rows[i].exists ? startOf(rows[i].base + clamp(rows[i].right + lap, 0, across)) - first[i] : 0;
	}
	ivec3 ends = ivec3(count.x, count.x + count.y, count.x + count.y + count.z);
	return Chain(ends, first + count - ends);
}

Boid linked(Chain chain, int link) {
	int i = link + (link < chain.ends.x ? chain.shifts.x : link < chain.ends.y ? chain.shifts.y : chain.shifts.z);
	return loadBoid(sorted, i);
}

// Party has a bit for each member. Their neighbours' offsets are measured from its leader's place.
struct Party {
	int members;
	ivec3 place, home;
};

bool isIn(int members, int member) { return TEAM == 1 || (members & (1 << member)) != 0; }

// meetFour does all the work on its neighbours at once, since a second loop over the close ones would cost more.
void meetFour(inout Watcher self, Party party, Boid other[4], ivec3 offset[4], int existing) {
	ivec3 stand = TEAM == 1 ? ivec3(0) : (self.place >> SHIFT) - (party.place >> SHIFT);
	Sighting seen[4];
	ALL_FOUR(seen[i] = sightAt(self, other[i], offset[i] - stand, i < existing))
	ALL_FOUR(follow(self.kind, seen[i], self.sums); heed(self.kind, seen[i], self.sums))
}

void watchChain(inout Watcher team[TEAM], Party party, Chain chain) {
	Viewpoint from = viewpointAt(party.place, SHIFT);
	int link = 0;
	do {
		Boid other[4];
		ivec3 offset[4];
		ALL_FOUR(other[i] = linked(chain, link + i))
		ALL_FOUR(offset[i] = offsetFrom(from, other[i].place))
		EACH_MEMBER(meetFour(team[m], party, other, offset, isIn(party.members, m) ? chain.ends.z - link : 0))
		link += 4;
	} while (link < chain.ends.z);
}

// lapOf moves the slices that are beyond a torus's edge from a home into the grid. It is zero if there are none.
int lapOf(ivec3 home) {
	int across = grid.cells.x * slices;
	return !WRAPS || across == 1 ? 0 : home.x < slices ? across : home.x + slices >= across ? -across : 0;
}

// joins keeps a party so small that the short way round a torus is the same for all in it, and its chain is within llvmpipe's limit on loops.
bool joins(ivec3 home, ivec3 leader) {
	int cells = min(grid.cells.x / 2 - 3, 16);
	return home.yz == leader.yz && abs(home.x - leader.x) <= cells * slices && grid.cells.y >= 5 && lapOf(home) == lapOf(leader);
}

// rowOfParty spans the chords of all its members.
Row rowOfParty(Watcher team[TEAM], Party party, int number) {
	if (TEAM == 1) return rowFor(team[0], number);
	Row row = rowOf(party.home, number), own;
	row.left = row.right = party.home.x;
	EACH_MEMBER(own = rowFor(team[m], number); if (isIn(party.members, m)) row = Row(row.base, min(row.left, own.left), max(row.right, own.right), row.exists))
	return row;
}

// watchParty takes a chain from each layer of the grid, and a second if there is a lap.
void watchParty(inout Watcher team[TEAM], Party party) {
	int row = 0, lap = lapOf(party.home), taken = 0;
	do {
		Row rows[] = Row[](rowOfParty(team, party, row), rowOfParty(team, party, row + 1), rowOfParty(team, party, row + 2));
		do {
			watchChain(team, party, chainOf(rows, taken));
			taken = lap - taken;
		} while (taken != 0);
		row += 3;
	} while (row < ROWS);
}

// In each round, the first who is still waiting leads those who can join.
void watchAround(inout Watcher team[TEAM]) {
	int waiting = (1 << TEAM) - 1;
	do {
		Party party = Party(waiting & -waiting, team[0].place, team[0].home);
		EACH_MEMBER(if (party.members == (1 << m)) party = Party(party.members, team[m].place, team[m].home))
		EACH_MEMBER(if (isIn(waiting, m) && joins(team[m].home, party.home)) party.members |= 1 << m)
		watchParty(team, party);
		waiting -= party.members;
	} while (TEAM > 1 && waiting != 0);
}
