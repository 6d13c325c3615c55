title:
  en: Reports of unequal length
  ko: 쪽수가 서로 다를 때
topics: [poisson, score]
prompt:
  en: >-
    Three reports of 2, 5 and 13 pages contain 3, 2 and 7 typing errors. Errors occur at a rate of
    $\lambda$ per page, so the count in a report of $t$ pages is Poisson with mean $\lambda t$.
  ko: >-
    2쪽, 5쪽, 13쪽짜리 보고서에서 오타가 각각 3개, 2개, 7개 나왔습니다. 오타는 쪽당
    $\lambda$개꼴로 생기므로, $t$쪽짜리 보고서의 오타 수는 평균이 $\lambda t$인 포아송분포를
    따릅니다.
parts:
  - ask: formula
    id: log-likelihood
    prompt:
      en: Write down the log-likelihood.
      ko: 로그가능도를 쓰세요.
    answer: 12 log(lambda) - 20 lambda
    variables: [lambda > 0]
    up_to_constant: true
    mistakes:
      - answer: 12 log(lambda) - 3 lambda
        reason: exposure-ignored
        feedback:
          en: That treats the three reports as equally long.
          ko: 세 보고서의 길이를 같다고 보았습니다.
    hints:
      - en: >-
          A report with $x$ errors adds $x \log(\lambda t) - \lambda t$, apart from a constant.
        ko: 오타가 $x$개인 보고서마다 $x \log(\lambda t) - \lambda t$가 더해집니다(상수 제외).
  - ask: choice
    id: recipe
    prompt:
      en: Which calculation gives its maximum?
      ko: 최대점은 어떻게 계산하나요?
    options:
      - text:
          en: Average the three reports' errors per page.
          ko: 보고서별 쪽당 오타 수를 평균한다.
        reason:
          en: That gives the short report as much say as the long one.
          ko: 짧은 보고서와 긴 보고서에 같은 비중을 주게 됩니다.
      - text:
          en: Average the three counts.
          ko: 세 오타 수를 평균한다.
        reason:
          en: That is errors per report, not per page.
          ko: 쪽당이 아니라 보고서당 오타 수입니다.
      - text:
          en: Divide all the errors by all the pages.
          ko: 전체 오타 수를 전체 쪽수로 나눈다.
        correct: true
        reason:
          en: A rate is events over exposure, however the exposure is cut up.
          ko: 어떻게 나누어 관측했든 발생률은 사건 수를 전체 노출량으로 나눈 값입니다.
