"""The options that `steps` and `explore` share."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from stepclust.algorithms.agglomerative.strategy.named import MOVING_CENTRES
from stepclust.cli.options import add_data_options, add_method, load_method, load_problem
from stepclust.cli.partition import START_OPTIONS, add_start_options, load_start
from stepclust.errors import InputError

if TYPE_CHECKING:
    from stepclust.stepping.run import Setup


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add_method(parser, "; or moving-centres")
    add_start_options(parser)
    add_data_options(parser)


def load_setup(args: argparse.Namespace, allowed: tuple[str, ...] = ()) -> Setup:
    """`allowed` names the options of moving centres that the command also has a use for with a tree."""
    from stepclust.stepping.run import Setup

    method = load_method(args)
    if method != MOVING_CENTRES:
        for option in START_OPTIONS:
            if getattr(args, option) is not None and option not in allowed:
                raise InputError(f"Here --{option.replace('_', '-')} goes only with --method moving-centres.")
    problem = load_problem(args)
    return Setup(problem, method, load_start(args, problem) if method == MOVING_CENTRES else None)
