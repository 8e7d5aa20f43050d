"""An objective for each model."""

from tf_faceinpaint.training.objective import Objective
from tf_faceinpaint.training.objectives.attribute_vae import AttributeVaeObjective
from tf_faceinpaint.training.objectives.classifier import ClassifierObjective
from tf_faceinpaint.training.objectives.finders import DetectorObjective, SegmenterObjective
from tf_faceinpaint.training.objectives.mobile import MobileObjective
from tf_faceinpaint.training.objectives.reference_guided import ReferenceGuidedObjective

OBJECTIVES: dict[str, type[Objective]] = {
    "mobile": MobileObjective,
    "reference_guided": ReferenceGuidedObjective,
    "attribute_vae": AttributeVaeObjective,
    "classifier": ClassifierObjective,
    "segmenter": SegmenterObjective,
    "detector": DetectorObjective,
}
