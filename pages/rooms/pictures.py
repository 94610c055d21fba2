"""A lecturer's image, drawn again as a small JPEG that holds nothing but its pixels."""

import base64
import io
import math

import numpy as np
from PIL import Image, ImageOps
from PIL.TiffImagePlugin import PHOTOMETRIC_INTERPRETATION, TILELENGTH, TILEWIDTH

from .database import RoomError

FORMATS = {
    "JPEG": ["jpg", "jpeg"],
    "PNG": ["png"],
    "WEBP": ["webp"],
    "GIF": ["gif"],
    "BMP": ["bmp"],
    "TIFF": ["tif", "tiff"],
}
MAX_UPLOAD_MB, MAX_MEGAPIXELS = 10, 25
MAX_WEBP_MEGAPIXELS = 13  # its decoder takes twice the memory of the others
MAX_SIDE, MAX_KB = 1280, 300  # of what is kept
WHITE_IS_ZERO = 0  # in a TIFF. Pillow allows for it only up to 8 bits.


def reencode(upload: bytes) -> bytes:
    if len(upload) > MAX_UPLOAD_MB * 2**20:
        raise RoomError(f"It is larger than {MAX_UPLOAD_MB} MB. Save a smaller copy.")
    picture = _on_white(_read(upload))
    while True:
        picture.save(out := io.BytesIO(), "JPEG", quality=85, optimize=True)
        if out.tell() <= MAX_KB * 1000:
            return out.getvalue()
        picture.thumbnail((max(picture.size) * 0.85,) * 2)


def as_address(jpeg: bytes) -> str:
    """The picture itself, as a data: URL, which reaches only the session that it is sent to.

    Given bytes, Streamlit would serve them at /media to anyone who had the address.
    """
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def thumbnail(jpeg: bytes) -> str:
    """The address of a copy small enough to send fifty at a time."""
    picture, square = Image.open(io.BytesIO(jpeg)), Image.new("RGB", (140, 140), "white")
    picture.thumbnail(square.size)
    square.paste(picture, ((140 - picture.width) // 2, (140 - picture.height) // 2))
    square.save(out := io.BytesIO(), "JPEG")
    return as_address(out.getvalue())


def width_within(jpeg: bytes, width: int, height: int) -> int:
    """The width at which the picture fills a box of this size."""
    picture = Image.open(io.BytesIO(jpeg))
    return min(width, math.ceil(height * picture.width / picture.height))


def _read(upload: bytes) -> Image.Image:
    """Upright and small."""
    try:
        image: Image.Image = Image.open(io.BytesIO(upload), formats=list(FORMATS))
        _check_pixels(image)
        image.draft(None, (MAX_SIDE, MAX_SIDE))
        image = _in_eight_bits(image)
        image.thumbnail((MAX_SIDE, MAX_SIDE))
        return ImageOps.exif_transpose(image)
    except RoomError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels(MAX_MEGAPIXELS) from None
    except Exception as error:  # Pillow's decoders raise many kinds for a damaged file
        raise RoomError(
            "It is damaged, or is not a picture of a kind that can be read. Save it as a JPEG or "
            "a PNG."
        ) from error


def _check_pixels(image: Image.Image) -> None:
    """From the header, before any is unpacked. A TIFF's tile may be larger than its picture."""
    tags = getattr(image, "tag_v2", {})
    pixels = max(image.width * image.height, tags.get(TILEWIDTH, 0) * tags.get(TILELENGTH, 0))
    limit = MAX_WEBP_MEGAPIXELS if image.format == "WEBP" else MAX_MEGAPIXELS
    if pixels > limit * 10**6:
        raise _too_many_pixels(limit)


def _too_many_pixels(limit: int) -> RoomError:
    return RoomError(f"It has more than {limit} million pixels. Save a smaller copy.")


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """In a mode that Pillow shrinks smoothly."""
    if image.mode.startswith(("I", "F")):
        # An X-ray may have 16 bits of grey, which Pillow would clip to white.
        grey = np.array(image, dtype=np.float32)
        if getattr(image, "tag_v2", {}).get(PHOTOMETRIC_INTERPRETATION) == WHITE_IS_ZERO:
            grey *= -1
        grey -= grey.min()
        grey *= 255 / (grey.max() or 1)
        eight_bits = Image.fromarray(grey.round(out=grey).astype(np.uint8))
        eight_bits.info["exif"] = image.getexif().tobytes()  # which way is up
        return eight_bits
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _on_white(image: Image.Image) -> Image.Image:
    """A new canvas carries none of the upload's metadata."""
    canvas = Image.new("RGB", image.size, "white")
    canvas.paste(image, mask=image if image.mode == "RGBA" else None)
    return canvas
