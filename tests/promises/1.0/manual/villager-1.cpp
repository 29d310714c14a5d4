#include <agents/villager.hpp>

struct Village {
    float hour() const { return 9.5f; }
};

void showGreeting(wits::PartOfDay partOfDay);
void animate(const wits::Pose& pose);

void update(example::Villager& villager, const glm::vec3& player, bool talked, float deltaTime) {
    if (talked) villager.send(wits::Interact{player});
    villager.tick(Village{}, deltaTime,
                  [](const wits::Greeted& greeted) { showGreeting(greeted.partOfDay); });
    animate(villager.get<wits::Fidget>().pose());
}
