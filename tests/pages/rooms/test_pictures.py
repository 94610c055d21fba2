import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageFile, PngImagePlugin

from pages.rooms import pictures
from pages.rooms.database import RoomError


def saved(image, kind, **options):
    image.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


def reencoded(image, kind, **options):
    return Image.open(io.BytesIO(pictures.reencode(saved(image, kind, **options))))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_photograph_comes_out_upright_small_and_without_its_metadata(kind):
    photo = Image.new("RGB", (2000, 1000), "black")
    photo.paste("white", (0, 0, 1000, 1000))
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif.update({0x0112: 6, 0x010E: "PATIENT"})  # turn right; a description
    text.add_text("comment", "PATIENT")
    metadata = {"comment": "PATIENT", "xmp": b"PATIENT", "icc_profile": b"PATIENT", "pnginfo": text}
    upload = saved(photo, kind, exif=exif, **metadata) + b"PATIENT"
    jpeg = pictures.reencode(upload)
    result = Image.open(io.BytesIO(jpeg))
    assert b"PATIENT" not in jpeg
    assert [marker for marker, _ in result.applist] == ["APP0"]
    assert result.size == (640, 1280)
    assert result.getpixel((320, 100))[0] > 250 > 5 > result.getpixel((320, 1200))[0]


@pytest.mark.parametrize(
    ("kind", "dtype"), [("PNG", "uint16"), ("TIFF", "uint16"), ("TIFF", "float32")]
)
def test_a_twelve_bit_x_ray_keeps_its_greys(kind, dtype):
    ramp = np.tile(np.linspace(0, 4095, 256), (64, 1)).astype(dtype)
    greys = np.array(reencoded(Image.fromarray(ramp), kind))[32, :, 0]
    assert greys == pytest.approx(np.arange(256), abs=2)


@pytest.mark.parametrize("dtype", ["uint16", "float32"])
def test_a_tiff_in_which_zero_is_white_is_no_negative(dtype):
    ramp = np.tile(np.linspace(0, 4095, 256), (64, 1)).astype(dtype)
    greys = np.array(reencoded(Image.fromarray(ramp), "TIFF", tiffinfo={262: 0}))[32, :, 0]
    assert greys == pytest.approx(np.arange(256)[::-1], abs=2)


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_a_drawing_on_nothing_is_put_on_white(mode):
    drawing = Image.new("RGBA", (64, 64))
    drawing.paste("black", (0, 0, 32, 64))
    result = reencoded(drawing.convert(mode), "PNG")
    assert (result.getpixel((8, 8)), result.getpixel((56, 8))) == ((0, 0, 0), (255, 255, 255))


def test_even_noise_fits_the_limit():
    noise = np.random.default_rng(1).integers(256, size=(1280, 1280, 3), dtype=np.uint8)
    assert len(pictures.reencode(saved(Image.fromarray(noise), "BMP"))) <= pictures.MAX_KB * 1000


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [5001, 10_000, 100_000])
def test_too_many_pixels_are_refused_before_any_is_unpacked(side, monkeypatch):
    png = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("It was unpacked."))
    with pytest.raises(RoomError, match="25 million pixels"):
        pictures.reencode(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


def test_a_small_tiff_with_a_huge_tile_is_refused():
    upload = saved(Image.new("L", (16, 16)), "TIFF", tiffinfo={40_000: 20_000, 40_001: 20_000})
    for spare, tile_side in [(40_000, 322), (40_001, 323)]:  # Pillow will not write these tags
        upload = upload.replace(struct.pack("<H", spare), struct.pack("<H", tile_side))
    with pytest.raises(RoomError, match="25 million pixels"):
        pictures.reencode(upload)


def test_what_is_not_a_whole_picture_is_refused():
    gradient = Image.linear_gradient("L")
    cut_short = saved(gradient, "JPEG")[:600]
    for upload in (b"", b"%PDF-1.4", b"<svg/>", cut_short, saved(gradient, "EPS")):
        with pytest.raises(RoomError, match="Save it as a JPEG"):
            pictures.reencode(upload)
    with pytest.raises(RoomError, match="10 MB"):
        pictures.reencode(bytes(11 * 2**20))
