"""Steps a second of both games' PettingZoo environments, and of its Connect Four, in one run."""
import statistics
import time
from typing import Any

import highwave
from pettingzoo.classic.connect_four import connect_four

ROUNDS, STEPS = 9, 5000


def steps_per_second(env: Any, seed: int) -> float:
    """PettingZoo's usual loop with random legal actions, resets included. Only moves count."""
    env.reset(seed=seed)
    for agent in env.possible_agents:
        env.action_space(agent).seed(seed)
    steps, began = 0, time.process_time()
    while steps < STEPS:
        env.reset()
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(env.action_space(agent).sample(observation["action_mask"]))
                steps += 1
    return steps / (time.process_time() - began)


def main() -> None:
    envs = {"Connect Four": connect_four.env(), "Connect Four, unwrapped": connect_four.raw_env()}
    envs.update((game, highwave.pettingzoo.env(game)) for game in highwave.games())
    rounds = [{name: steps_per_second(env, seed) for name, env in envs.items()}
              for seed in range(ROUNDS)]
    for name in envs:
        rate = statistics.median(each[name] for each in rounds)
        ratio = statistics.median(each[name] / each["Connect Four"] for each in rounds)
        print(f"{name:24} {rate:7.0f} steps a second, {ratio:.1f} times Connect Four")


if __name__ == "__main__":
    main()
