public-cases:
  image: python:PYTHON_VERSION-slim
  timeout: 15 minutes
  script:
    - pip install -r requirements.txt
    - pytest --junitxml=junit.xml
  artifacts:
    when: always
    expose_as: report
    paths:
      - report.html
    reports:
      junit: junit.xml
