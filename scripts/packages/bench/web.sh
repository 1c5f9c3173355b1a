#!/usr/bin/env bash
set -euo pipefail

bash test/pixi.sh
bash test/web.sh
