#include "replay.hpp"

#include <wits/host/recorder.hpp>
#include <wits/host/watchdog.hpp>

namespace trials {
namespace {

void noteDeeds(const Character& character, wits::Recorder& recorder) {
    const Deeds& deeds = character.deeds;
    if (deeds.change) recorder.enter(character.id(), deeds.change->to, deeds.change->reason);
    if (deeds.shot) recorder.burst(deeds.shot->origin, 0.3f);
    if (deeds.bitten) recorder.note(character.id(), "bites " + std::to_string(*deeds.bitten));
    if (deeds.launched) recorder.note(character.id(), "launches");
}

void nameExtras(const Stage& stage, wits::Recorder& recorder) {
    using wits::recording::Colour;
    using wits::recording::Shape;
    const bool walks = stage.level.realm == Realm::ground;
    for (const Extra& extra : stage.extras) {
        recorder.setRole(
            extra.target.id,
            {.name = std::to_string(extra.target.id) + " " + std::string(nameOf(extra.habit)),
             .shape = walks ? Shape::walker : Shape::target,
             .size = walks ? 1.8f : 0.6f * stage.level.pace,
             .colour = extra.target.team == castTeam ? Colour::green : Colour::red});
    }
}

} // namespace

wits::Result<> recordReplay(Trial& trial, const std::string& path) {
    Stage& stage = trial.stage();
    wits::Recorder recorder;
    wits::Watchdog watchdog;
    recorder.cover.title = trial.summary();
    nameExtras(stage, recorder);
    for (std::size_t noted = 0; trial.step();) {
        for (const auto& character : stage.cast) {
            noteDeeds(*character, recorder);
            character->showTo(recorder, watchdog);
        }
        recorder.note(watchdog.inspect(stage.world, stage.deltaTime));
        for (; noted < trial.breaches().size(); ++noted) {
            const Breach& breach = trial.breaches()[noted];
            recorder.note(breach.id, textOf(breach));
            recorder.cover.account.push_back(textOf(breach));
        }
        recorder.record(stage.world, stage.deltaTime);
    }
    return recorder.saveAs(path);
}

} // namespace trials
