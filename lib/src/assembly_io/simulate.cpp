#include <inertia/scene_file.hpp>

#include <utility>

namespace inertia {

void simulate(Scene scene, const Schedule& schedule, const SceneObserver& observe) {
  const bool ends_evenly = schedule.last_step == scene.step;
  Simulation simulation(std::move(scene));
  for (std::uint64_t step = 0; step < schedule.steps; ++step) {
    observe(step, simulation.time(), simulation.scene().bodies);
    if (ends_evenly || step + 1 < schedule.steps) {
      simulation.step();
    } else {
      simulation.step(schedule.last_step);
    }
  }
  observe(schedule.steps, schedule.duration, simulation.scene().bodies);
}

}  // namespace inertia
