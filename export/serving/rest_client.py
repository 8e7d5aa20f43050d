"""Fill an aligned face crop over REST, with the standard library alone.

python rest_client.py http://localhost:8501/v1/models/faceinpaint crop.jpg mask.png out.png
"""

import argparse
import base64
import json
import sys
import urllib.error
import urllib.request
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
for name, kind in (("url", str), ("crop", Path), ("mask", Path), ("out", Path)):
    parser.add_argument(name, type=kind)
args = parser.parse_args()

files = {"image_bytes": args.crop, "mask_bytes": args.mask}
instance = {name: {"b64": base64.b64encode(path.read_bytes()).decode()} for name, path in files.items()}
body = json.dumps({"signature_name": "encoded", "instances": [instance]}).encode()
# Connect directly, so that no proxy named in the environment or the system settings receives the face.
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
try:
    with opener.open(f"{args.url}:predict", body, timeout=30) as response:
        args.out.write_bytes(base64.b64decode(json.load(response)["predictions"][0]["b64"]))
except urllib.error.HTTPError as error:
    sys.exit(error.read().decode())
except OSError as error:
    sys.exit(str(error))
