"""What the layers above may use of sampling."""

from veedor_sampling.draw import VERSION
from veedor_sampling.handlers import index, sample
from veedor_sampling.periods import Survey, Window, survey

__all__ = ["VERSION", "Survey", "Window", "index", "sample", "survey"]
