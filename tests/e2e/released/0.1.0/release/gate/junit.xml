<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="framegate" tests="2" failures="0" errors="0" skipped="0">
    <testcase classname="tiles" name="(the whole run)" time="0.000"></testcase>
    <testcase classname="tiles" name="decode" time="0.029"></testcase>
  </testsuite>
</testsuites>
