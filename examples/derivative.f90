! Differentiates a periodic function through its spectrum, with hipFFT.
!
!   gfortran derivative.f90 -L$ROCM_PATH/lib -lhipfft -lamdhip64
program derivative
    use, intrinsic :: iso_c_binding
    implicit none

    ! hipfort has interfaces like these for all of the functions.
    interface
        integer(c_int) function hipMallocManaged(address, bytes, flags) bind(c, name="hipMallocManaged")
            import
            type(c_ptr) :: address
            integer(c_size_t), value :: bytes
            integer(c_int), value :: flags
        end function
        integer(c_int) function hipFree(address) bind(c, name="hipFree")
            import
            type(c_ptr), value :: address
        end function
        integer(c_int) function hipDeviceSynchronize() bind(c, name="hipDeviceSynchronize")
            import
        end function
        integer(c_int) function hipfftPlan1d(plan, length, kind, batch) bind(c, name="hipfftPlan1d")
            import
            type(c_ptr) :: plan
            integer(c_int), value :: length, kind, batch
        end function
        integer(c_int) function hipfftExecZ2Z(plan, from, to, sign) bind(c, name="hipfftExecZ2Z")
            import
            type(c_ptr), value :: plan, from, to
            integer(c_int), value :: sign
        end function
        integer(c_int) function hipfftDestroy(plan) bind(c, name="hipfftDestroy")
            import
            type(c_ptr), value :: plan
        end function
    end interface

    integer(c_int), parameter :: n = 63, attach_global = 1, z2z = int(z'69'), forward = -1, backward = 1
    complex(c_double), pointer :: f(:)
    real(c_double) :: x(n), error
    type(c_ptr) :: address, plan
    integer :: i

    call check(hipMallocManaged(address, n * c_sizeof((0d0, 0d0)), attach_global))
    call c_f_pointer(address, f, [n])
    call check(hipfftPlan1d(plan, n, z2z, 1))

    x = [(2 * acos(-1d0) * i / n, i = 0, n - 1)]
    f = exp(sin(x))
    call transform(forward)
    ! The upper half of the spectrum holds the negative frequencies.
    f = f * [(cmplx(0, merge(i, i - n, 2 * i < n), c_double) / n, i = 0, n - 1)]
    call transform(backward)

    error = norm2(abs(f - cos(x) * exp(sin(x))))
    print '(a, es8.1)', 'The derivative of exp(sin x) is off by ', error
    call check(hipfftDestroy(plan))
    call check(hipFree(address))
    if (.not. error < 1d-12) error stop 'that is too much'

contains

    subroutine transform(sign)
        integer(c_int), intent(in) :: sign
        call check(hipfftExecZ2Z(plan, address, address, sign))
        call check(hipDeviceSynchronize())
    end subroutine

    subroutine check(status)
        integer(c_int), intent(in) :: status
        if (status /= 0) error stop 'a call failed'
    end subroutine

end program
