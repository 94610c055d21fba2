"""`python run.py bench` runs them all; `python run.py bench sliders library` runs some."""

import sys

from . import classroom, coverage, library, paint, reading, resampling, room, your_data

BENCHMARKS = {
    "resampling": resampling.run,
    "library": library.run,
    "intervals": library.run_intervals,
    "crowd": library.run_crowd,
    "growth": library.run_growth,
    "upload": paint.run_upload,
    "variables": your_data.run_variables,
    "largest": your_data.run_largest,
    "refusals": reading.run,
    "sliders": paint.run_sliders,
    "steps": paint.run_steps,
    "edits": paint.run_edits,
    "motion": paint.run_motion,
    "start": paint.run_cold_start,
    "first_visit": paint.run_first_visit,
    "first_picture": paint.run_first_picture,
    "reruns": classroom.run_reruns,
    "classroom": classroom.run,
    "hall": classroom.run_hall,
    "stampede": classroom.run_stampede,
    "room": room.run,
    "pictures": room.run_pictures,
    "soak": classroom.run_soak,
    "coverage": coverage.run,
    "planning": coverage.run_planning,
    "changes": coverage.run_changes,
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"No benchmark is called {unknown.pop()}. There are: {', '.join(BENCHMARKS)}.")
for name in sys.argv[1:] or BENCHMARKS:
    BENCHMARKS[name]()
