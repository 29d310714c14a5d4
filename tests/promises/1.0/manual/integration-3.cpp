#include <agents/fighter.hpp>
#include <wits/host/units.hpp>
#include <wits/host/validate.hpp>

wits::Result<example::Fighter> fighterInCentimetres(wits::Spawn spawn, float cruiseSpeed) {
    wits::scaleUnits(spawn, 0.01f);
    example::Fighter fighter = example::makeFighter(spawn);
    wits::scaleUnits(fighter, 100.f);

    fighter.get<wits::Flight>().config.cruiseSpeed = cruiseSpeed;
    if (const wits::Result<> valid = wits::validate(fighter); !valid) return valid.error();
    return fighter;
}
