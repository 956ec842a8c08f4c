from __future__ import annotations

import contextvars
import copy
import enum
import functools
import json
import math
import re
import sys
import threading
import typing
import urllib.parse
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

import pydantic
