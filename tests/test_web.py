import functools
import http.client
import io
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import numpy as np
import pytest
from browsing import chromium, demo, give, settled
from PIL import Image
from scenes import HEAD, blue, placed, psnr, side_by_side, wearing
from test_face_confidence import render_bearded_portrait

from tf_faceinpaint.image_io.xmp import SOURCE_TYPE

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")


@pytest.fixture(scope="module")
def address():
    with demo() as found:
        yield found


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def requests():
    return []


@pytest.fixture(scope="module")
def page(browser, address, requests):
    context = browser.new_context(viewport={"width": 1200, "height": 800}, has_touch=True)
    context.on("request", lambda request: requests.append((request.method, request.url)))
    opened = context.new_page()
    opened.goto(address)
    assert settled(opened) == "Ready."
    return opened


def saved(picture, format="PNG", **options):
    Image.fromarray(picture).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def downloaded(page):
    with page.expect_download() as waiting:
        page.click("#download")
    image = Image.open(waiting.value.path())
    image.name = waiting.value.suggested_filename
    return image


def result(page):
    settled(page)
    return np.asarray(downloaded(page).convert("RGB"))


def on_screen(page, shape, *points):
    box = page.locator("#stage").bounding_box()
    return [(box["x"] + x / shape[1] * box["width"], box["y"] + y / shape[0] * box["height"]) for x, y in points]


def drag(page, shape, start, end):
    first, last = on_screen(page, shape, start, end)
    page.mouse.move(*first), page.mouse.down(), page.mouse.move(*last, steps=4), page.mouse.up()


@pytest.mark.parametrize(
    ("kind", "size", "width", "roll"),
    [("surgical", None, 0, 0), ("cloth", (1500, 1100), 520, 12), ("surgical", (300, 420), 60, -20)],
)
def test_it_gives_pythons_result_with_and_without_a_reference(page, tool, bare, kind, size, width, roll):
    photo = placed(wearing(kind)[0], size, width, roll) if size else wearing(kind)[0]
    assert give(page, saved(photo)) == "Mask removed."
    plain, wanted = result(page), tool.unmask(photo)
    assert psnr(plain, wanted.pixels, wanted.hole) >= 30 > psnr(plain, photo, wanted.hole)
    assert (plain != photo).any(-1)[~wanted.hole].mean() < 0.002
    give(page, saved(bare), to="#reference")
    guided, wanted = result(page), tool.unmask(photo, bare)
    assert psnr(guided, wanted.pixels, wanted.hole) >= max(30, psnr(plain, wanted.pixels, wanted.hole) + 3)


def test_attributes_and_another_face_change_it_and_can_be_taken_back(page, tool, masked):
    give(page, saved(masked))
    first, wanted = result(page), tool.unmask(masked, attributes={"smiling": False})
    page.check("[name=smiling][value='-1']")
    assert psnr(result(page), wanted.pixels, wanted.hole) >= max(30, psnr(first, wanted.pixels, wanted.hole) + 1)
    page.check("[name=smiling][value='0']"), page.click("#another")
    assert not np.array_equal(result(page), first)
    page.click("#typical")
    assert np.array_equal(result(page), first)


def test_each_face_of_a_group_has_its_own_settings(page, masked, bare):
    group = side_by_side(masked, bare, masked)
    assert give(page, saved(group)) == "2 masks removed."
    both = np.hsplit(result(page), 3)
    page.get_by_label("Face 3").click(), page.check("#keep")
    one, before = np.hsplit(result(page), 3), np.hsplit(group, 3)
    assert [np.array_equal(a, b) for a, b in zip(both, before, strict=True)] == [False, True, False]
    assert np.array_equal(one[0], both[0]) and np.array_equal(one[2], before[2])


def test_doubtful_face_is_left_unchanged_until_the_user_includes_it(page, masked, bare):
    upside_down = np.rot90(bare[HEAD], 2)
    assert give(page, saved(upside_down)).startswith("No masks removed. Face 1 is doubtful and left unchanged.")
    assert page.is_disabled("#download")
    group = np.hstack([upside_down, masked[HEAD]])
    assert give(page, saved(group)).startswith("Mask removed. Face 1 is doubtful and left unchanged.")
    assert page.is_hidden("#doubtful")
    assert np.array_equal(result(page)[:, :210], upside_down)
    page.get_by_label("Face 1").click()
    assert page.is_visible("#doubtful")
    page.uncheck("#keep")
    assert settled(page) == "2 masks removed."
    assert not np.array_equal(result(page)[:, :210], upside_down)


@pytest.mark.parametrize(("intensity", "face_width"), [(15, 50), (200, 60)])
def test_score_of_bearded_portrait_matches_python(page, tool, bare, intensity, face_width):
    portrait = placed(render_bearded_portrait(bare, intensity, beard_length=24), (300, 300), face_width)
    assert "doubtful" in give(page, saved(portrait))
    expected_percent = 100 * tool.unmask(portrait).faces[0].score
    assert int(page.inner_text("#score").removesuffix("%")) == pytest.approx(expected_percent, abs=3)


def test_reference_with_doubtful_mask_or_second_face_is_accepted(page, masked, bare):
    bearded_portrait = render_bearded_portrait(bare, 15, 24)[HEAD]
    with_doubtful_face = np.hstack([np.rot90(bare[HEAD], 2), bare[HEAD]])
    for reference in (bearded_portrait, with_doubtful_face):
        give(page, saved(masked))
        assert give(page, saved(reference), "reference.png", to="#reference") == "Mask removed."
        assert page.inner_text("#reference-name") == "reference.png"


def test_the_brush_draws_erases_and_is_undone(page, masked, cover):
    give(page, saved(masked))
    first = result(page)
    page.check("#paint")
    drag(page, masked.shape, (120, 400), (200, 420))
    changed = (result(page) != first).any(-1)
    assert changed[405:415, 140:180].mean() > 0.9 and not changed[:350].any()
    page.check("#erase")
    y, x = np.argwhere(cover).mean(0).astype(int)
    drag(page, masked.shape, (x - 5, y), (x + 5, y))
    assert np.array_equal(result(page)[y - 3 : y + 3, x - 5 : x + 5], masked[y - 3 : y + 3, x - 5 : x + 5])
    page.click("#undo"), page.keyboard.press("Control+z")
    assert np.array_equal(result(page), first) and page.is_disabled("#undo")


@pytest.mark.parametrize("by", ["touch", "keyboard"])
def test_a_blemish_on_a_bare_face_is_brushed_away(page, bare, by):
    photo = np.roll(bare, (256 - 125, 256 - 205), (0, 1))  # the cheek is in the middle, where the keyboard starts
    photo[253:259, 253:259] = 0, 0, 255
    assert give(page, saved(photo)).startswith("No mask found") and page.is_disabled("#download")
    page.check("#paint")
    page.touchscreen.tap(*on_screen(page, photo.shape, (256, 256))[0])
    if by == "keyboard":
        settled(page), page.click("#undo"), page.focus("#hole")
        for key in ("ArrowLeft", "Space", "ArrowRight", "ArrowRight", "Space"):
            page.keyboard.press(key)
    assert not blue(result(page)[250:262, 250:262]).any()


def test_a_turned_jpeg_downloads_upright_at_full_size_and_marked(page, masked):
    photo, exif = placed(masked, (2400, 3000), 700), Image.Exif()
    exif[0x0112] = 6
    assert give(page, saved(np.rot90(photo), "JPEG", exif=exif), "é 😷.jpg") == "Mask removed."
    image = downloaded(page)
    assert (image.format, image.size, image.name) == ("JPEG", (2400, 3000), "é 😷-unmasked.jpg")
    assert psnr(np.asarray(image)[:1000], photo[:1000]) > 35 and SOURCE_TYPE.encode() in image.info["xmp"]
    give(page, saved(masked))
    assert SOURCE_TYPE.encode() in downloaded(page).info["xmp"]


def test_messages_are_plain_and_names_stay_text(page, masked):
    assert give(page, saved(np.full((1, 90, 3), 200, np.uint8))).startswith("No face found")
    give(page, saved(masked), name := "<b id=x>a.png")
    first = result(page)
    assert give(page, b"words", name) == f"{name}: This is not a photo that the browser can read."
    assert "Its face is masked" in give(page, saved(masked), to="#reference")
    assert page.inner_text("#name") == name and not page.locator("#x").count() and np.array_equal(result(page), first)


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_a_photo_can_be_dropped_or_pasted(page, masked, event):
    send = """([bytes, type]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], type + ".jpg"));
        const Kind = type === "drop" ? DragEvent : ClipboardEvent;
        document.dispatchEvent(new Kind(type, { dataTransfer: data, clipboardData: data }));
    }"""
    page.evaluate(send, [list(saved(masked, "JPEG")), event])
    assert settled(page) == "Mask removed." and page.inner_text("#name") == f"{event}.jpg"


def test_it_fits_360_px_and_the_slider_takes_keys(page, masked):
    page.set_viewport_size({"width": 360, "height": 640})
    give(page, saved(masked), "long" * 40 + ".png")
    page.press("#compare", "End")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert "0%" in page.evaluate("getComputedStyle(document.getElementById('before')).clipPath")
    assert page.input_value("#compare") == "100"


def test_no_request_leaves_the_origin_or_carries_anything(page, address, requests):
    assert any("model.tflite" in url for _, url in requests)
    assert [r for r in requests if r[0] != "GET" or not r[1].removeprefix("blob:").startswith(address)] == []


def test_the_demo_answers_to_loopback_names_alone(address):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request("GET", "/model.tflite", headers={"Host": "elsewhere.example"})
    assert connection.getresponse().status == 403


def test_the_export_loads_under_25_mb_from_a_plain_host_and_then_works_without_it(run, browser, tmp_path):
    assert run("export", "mobile", "--format", "web", "-o", "site/below")[0] == 0
    sent = []

    class Counting(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            sent.append(output.write(source.read()))

    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Counting, directory=tmp_path / "site")) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            (page := browser.new_page()).goto(f"http://127.0.0.1:{server.server_port}/below/")
            assert settled(page) == "Ready."
            page.evaluate("navigator.serviceWorker.ready")
        finally:
            server.shutdown()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload(), page.click("#sample")
    assert settled(page) == "Mask removed." and 5e6 < sum(sent) < 25e6
