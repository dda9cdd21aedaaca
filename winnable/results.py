"""The library's results: pydantic models, each derived from the struct that its verb returns.

`results.pyi` says the same to type checkers.
"""

from winnable.solvers.verbs import (
    daily,
    deal,
    explain,
    generate,
    hint,
    melds,
    rate,
    review,
    score,
    solve,
    survey,
    tricks_result,
    verify,
)

DailyResult = daily.DailyResult.pydantic_model()
DealResult = deal.DealResult.pydantic_model()
ExplainResult = explain.ExplainResult.pydantic_model()
GeneratedDeal = generate.GeneratedDeal.pydantic_model()
GenerateResult = generate.GenerateResult.pydantic_model()
HintResult = hint.HintResult.pydantic_model()
MeldsResult = melds.MeldsResult.pydantic_model()
RateResult = rate.RateResult.pydantic_model()
ReviewResult = review.ReviewResult.pydantic_model()
ScoreResult = score.ScoreResult.pydantic_model()
SolveResult = solve.SolveResult.pydantic_model()
SurveyResult = survey.SurveyResult.pydantic_model()
TricksResult = tricks_result.TricksResult.pydantic_model()
VerifyResult = verify.VerifyResult.pydantic_model()
