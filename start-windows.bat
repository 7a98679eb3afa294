@echo off
rem Double-click this to start the game. It installs itself the first time.
setlocal
set "new_enough=import sys; sys.exit(sys.version_info < (3, 11))"
set "python=py -3"
%python% -c "%new_enough%" >nul 2>nul && goto start
set "python=python"
%python% -c "%new_enough%" >nul 2>nul && goto start
echo Chieu Bai needs Python 3.11 or newer. Get it from python.org, and then double-click this again.
echo Can cai Python 3.11 tro len tu python.org, roi bam dup lai tep nay.
pause
exit /b 1

:start
%python% "%~dp0scripts\start.py" %*
if errorlevel 1 pause
