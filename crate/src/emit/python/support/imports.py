import base64
import contextvars
import copy
import decimal
import enum
import functools
import json
import logging
import math
import re
import sys
import threading
import typing
import urllib.parse
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal
from typing import Optional as _Optional

import pydantic
