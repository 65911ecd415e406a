"""Gives one chapter of the benchmark's repository a correction that it has not had before."""

import json
import time
from pathlib import Path

manifest = min(Path("volumes").glob("*/volume.yaml"))
volume = json.loads(manifest.read_bytes())
chapter = volume["chapters"][2]
report = Path("output", manifest.parent.name, chapter["pdf"]).with_suffix(".qa.json")
line = next(line for line in json.loads(report.read_bytes())["lines"] if line.get("kept") == "body")
words = " ".join(line["text"].split()[:4])
chapter["corrections"] = [{"page": line["page"], "text": words, "action": "replace", "by": str(time.time())}]
manifest.write_text(json.dumps(volume))
