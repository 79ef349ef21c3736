"""Mass, centre of mass and inertia tensor of a mesh, with a limit on the error."""

from ._analyze import analyze, bake, materials, primitive, repaired_mesh
from ._core import MassProperties, RigidBody
from ._core import version as __version__
from ._errors import CheckWarning, Error
from ._joints import (
    ArticulatedBody,
    BodyDiff,
    ContactResponse,
    LinkDiff,
    RobotDiff,
    RobotDynamics,
    Segment,
    diff_robots,
    robot_dynamics,
)
from ._mesh import Mesh
from ._results import (
    Body,
    CheckFailed,
    CrossCheck,
    Finding,
    Inertial,
    LinkAudit,
    Material,
    Part,
    PrimitiveResult,
    Result,
    RobotAudit,
)
from ._robot import JointCost, LinkFix, LoadChange, RobotFix, audit_robot, fix_robot
from ._simulate import Motion, simulate

__all__ = [
    "ArticulatedBody",
    "Body",
    "BodyDiff",
    "CheckFailed",
    "CheckWarning",
    "ContactResponse",
    "CrossCheck",
    "Error",
    "Finding",
    "Inertial",
    "JointCost",
    "LinkAudit",
    "LinkDiff",
    "LinkFix",
    "LoadChange",
    "MassProperties",
    "Material",
    "Mesh",
    "Motion",
    "Part",
    "PrimitiveResult",
    "Result",
    "RigidBody",
    "RobotAudit",
    "RobotDiff",
    "RobotDynamics",
    "RobotFix",
    "Segment",
    "__version__",
    "analyze",
    "audit_robot",
    "bake",
    "diff_robots",
    "fix_robot",
    "materials",
    "primitive",
    "repaired_mesh",
    "robot_dynamics",
    "simulate",
]

# Pickles and tracebacks name the public place, so that the private modules may change.
for _name in __all__:
    if _name != "__version__":
        globals()[_name].__module__ = __name__
