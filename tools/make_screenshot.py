"""Write docs/page.jpg: the web page at a desktop's width and at a phone's."""

import io
from pathlib import Path

from browsing import chromium, demo, give, settled
from PIL import Image

from tf_faceinpaint.samples import MASKED

Image.open(MASKED).crop((75, 0, 375, 260)).resize((900, 780), Image.Resampling.LANCZOS).save(
    head := io.BytesIO(), "PNG"
)
sheet = Image.new("RGB", (1400, 740), "white")
with demo() as address, chromium() as browser:
    for left, width, scheme in ((0, 1020, "light"), (1040, 360, "dark")):
        page = browser.new_page(viewport={"width": width, "height": 740}, color_scheme=scheme)
        page.goto(address), settled(page)
        for _ in range(8):  # so that the time on the page is a warm one
            give(page, head.getvalue(), "portrait.png")
        page.check("[name=smiling][value='1']"), page.check("[name=no_beard][value='1']"), settled(page)
        page.fill("#compare", "50" if scheme == "light" else "0"), page.locator("#compare").blur()
        sheet.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
sheet.save(Path(__file__).parents[1] / "docs/page.jpg", quality=88)
