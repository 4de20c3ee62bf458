"""The records that pass between the parts. They hold data, and run nothing."""

from judge.model.assignment import *
from judge.model.attempt import *
from judge.model.case import *
from judge.model.inputs import *
from judge.model.observation import *
from judge.model.problem import *
from judge.model.program import *
from judge.model.result import *
from judge.model.script import *
from judge.model.submission import *
from judge.model.tests import *
