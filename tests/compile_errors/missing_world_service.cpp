// expect: the world needs `float hour()`
// expect: Cave
#include <agents/villager.hpp>

struct Cave {};

void tick(example::Villager& villager, Cave& cave) { villager.tick(cave, 0.1f); }
