import numpy as np
from sklearn.metrics import f1_score, precision_recall_fscore_support

from analytics.methods.tone.scale import BAD


def print_scores(title, guessed, tone, promotion):
    found = precision_recall_fscore_support(promotion, guessed.promotion, average="binary")
    print(
        f"{title} ({len(tone):,}): tone F1 {f1_score(tone, guessed.tone, average='macro'):.3f}, "
        f"bad alone {f1_score(tone == BAD, guessed.tone == BAD):.3f}, "
        f"reversed {np.mean(tone * guessed.tone < 0):.1%}; "
        f"promotion F1 {found[2]:.3f}, precision {found[0]:.3f}"
    )
